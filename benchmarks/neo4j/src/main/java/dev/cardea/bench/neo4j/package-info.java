/** Neo4j Community, embedded. It loads through its Java API and answers Cypher with parameters. */
@NullMarked
package dev.cardea.bench.neo4j;

import org.jspecify.annotations.NullMarked;

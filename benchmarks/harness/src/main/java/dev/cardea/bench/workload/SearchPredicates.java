package dev.cardea.bench.workload;

import org.apache.tinkerpop.gremlin.process.traversal.P;

/** The predicates that Gremlin leaves to each database. */
public interface SearchPredicates {
    P<Object> hasWord(Object word);

    P<Object> inCircle(double latitude, double longitude, double kilometres);
}

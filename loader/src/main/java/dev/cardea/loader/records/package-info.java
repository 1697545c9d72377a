/**
 * What all file formats share. A {@link dev.cardea.loader.records.RecordSource} turns files into plain vertex and edge
 * records and knows nothing of graphs; a {@link dev.cardea.loader.records.RecordSink} stores them and knows nothing of
 * files. A sink gets every vertex before any edge.
 */
@NullMarked
package dev.cardea.loader.records;

import org.jspecify.annotations.NullMarked;

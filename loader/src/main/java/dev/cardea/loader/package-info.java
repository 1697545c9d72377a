/**
 * Files in and out. An {@link dev.cardea.loader.Importer} reads any mix of formats as one stream of records, vertices
 * first, and stores all of them or none. An {@link dev.cardea.loader.Exporter} writes one snapshot, and refuses what its
 * format could not give back.
 */
@NullMarked
package dev.cardea.loader;

import org.jspecify.annotations.NullMarked;

package dev.cardea.lucene;

import dev.cardea.search.Hits;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * A document's place in a result.
 *
 * @param value what it is sorted by, as bytes in the values' order; null if it has none or the order is by id
 */
record Hit(@Nullable BytesRef value, long id) implements Hits.Position {}

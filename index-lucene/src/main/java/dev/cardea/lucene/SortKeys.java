package dev.cardea.lucene;

import dev.cardea.search.Field;
import dev.cardea.search.Sort;
import java.io.IOException;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.DocIdSetBuilder;
import org.jspecify.annotations.Nullable;

/**
 * One segment's values of a sort field, as longs that ascend in the order of the sort. A subclass works with ranks,
 * which ascend with the values; a key is the rank or, in a descending sort, its complement.
 */
abstract class SortKeys {
    /** The key of a document without a value, which comes first. */
    static final long MISSING = Long.MIN_VALUE;

    final LeafReader segment;
    final String field;
    final boolean descending;

    SortKeys(LeafReader segment, Sort sort) {
        this.segment = segment;
        this.field = sort.field().name();
        this.descending = sort.descending();
    }

    static SortKeys of(LeafReader segment, Sort sort) throws IOException {
        return sort.field().kind() == Field.Kind.NUMBER
                ? new NumberKeys(segment, sort)
                : new KeywordKeys(segment, sort);
    }

    /** Whether every document has a value. */
    abstract boolean isComplete() throws IOException;

    /** Whether no document has two. */
    abstract boolean isSingleValued() throws IOException;

    abstract Cursor cursor() throws IOException;

    /** A key no less than {@code from} such that about so many values lie between them, or the greatest long. */
    abstract long windowEnd(long from, long count) throws IOException;

    abstract long rankOf(BytesRef value) throws IOException;

    abstract BytesRef valueAt(long rank) throws IOException;

    abstract void addDocs(long leastRank, long mostRank, DocIdSetBuilder docs) throws IOException;

    /** The value need not be one of the segment's. */
    final long keyOf(@Nullable BytesRef value) throws IOException {
        return value == null ? MISSING : flip(rankOf(value));
    }

    final @Nullable BytesRef valueOf(long key) throws IOException {
        return key == MISSING ? null : valueAt(flip(key));
    }

    /** The documents with any value between two keys, both included. */
    final DocIdSetIterator docsBetween(long from, long to) throws IOException {
        DocIdSetBuilder docs = new DocIdSetBuilder(segment.maxDoc());
        addDocs(descending ? ~to : from, descending ? ~from : to, docs);
        return docs.build().iterator();
    }

    /** From rank to key, or back. */
    final long flip(long number) {
        return descending ? ~number : number;
    }

    /** Tells the keys of documents that are asked about in ascending order. */
    interface Cursor {
        long keyOf(int doc) throws IOException;
    }
}

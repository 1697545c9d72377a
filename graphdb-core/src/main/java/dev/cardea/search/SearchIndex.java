package dev.cardea.search;

import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One index of documents.
 *
 * <p><b>Threads.</b> One thread of Cardea's own, which nobody interrupts, changes the index. Any number of threads
 * search it meanwhile; those may be interrupted, which must not harm the index.
 *
 * <p><b>Failure.</b> A call does all that it says or throws: {@link IndexLostException} if the index is missing or
 * damaged, and {@link SearchUnavailableException} for whatever may pass. It never answers with part of the hits. Core
 * repeats failed calls, so each can be repeated, and none retries for long by itself.
 */
public interface SearchIndex extends AutoCloseable {

    /** The last {@link #checkpoint}, or empty if the index is missing, damaged or has had none since it was created. */
    OptionalLong watermark();

    /** Replaces the index, if there is one, with an empty one. */
    void create();

    /**
     * Replaces or adds whole documents and removes others, which need not exist. It never creates the index. No id
     * appears twice in one call.
     *
     * @param version never lower than in an earlier call. A backend whose requests can arrive late uses it to ignore them.
     */
    void write(List<Document> documents, long[] removedIds, long version);

    /** Returns once searches see everything written so far. */
    void refresh();

    /** Makes everything written so far durable and only then records {@code watermark}. */
    void checkpoint(long watermark);

    /**
     * One page of the documents that match, in the order of {@code sort} and then of ascending id. A document that stays
     * unchanged while the pages are read appears exactly once.
     *
     * @param sort null for id order. Documents without the field come first, in either direction.
     * @param after the {@link Hits#next()} of the page before, or null for the first
     * @param size at most 10,000
     */
    Hits search(Filter filter, @Nullable Sort sort, Hits.@Nullable Position after, int size);

    /**
     * The best matches of a query in Lucene's classic syntax over the fields' names, best first, then by ascending id.
     * Words for a {@link Field.Kind#TEXT} field are lower-cased and split at spaces.
     *
     * @param sorts if not empty, the order to use in place of the score's
     * @param limit any positive number
     * @throws IllegalArgumentException if the query is malformed
     */
    List<ScoredHit> rank(String query, List<Sort> sorts, int limit);

    /** Deletes the index, if there is one, and nothing else. */
    void drop();

    @Override
    void close();
}

package dev.cardea.indexer;

import dev.cardea.search.Filter;
import dev.cardea.search.Hits;
import dev.cardea.search.IndexLostException;
import dev.cardea.search.SearchUnavailableException;
import dev.cardea.search.Sort;
import java.util.List;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/**
 * One query's use of a mixed index. The backend's word counts only for the elements that {@link #changed} has not named,
 * so call that after each page.
 */
public final class SearchView {
    private final MixedIndex index;
    private final MixedIndex.Coverage coverage;
    private final long snapshot;
    private final List<long[]> lagging;

    SearchView(MixedIndex index, MixedIndex.Coverage coverage, long snapshot, List<long[]> lagging) {
        this.index = index;
        this.coverage = coverage;
        this.snapshot = snapshot;
        this.lagging = lagging;
    }

    /** One page, or null if the backend cannot be asked or trusted and the store has to answer. */
    public @Nullable Hits page(Filter filter, @Nullable Sort sort, Hits.@Nullable Position after, int size) {
        try {
            Hits hits = index.backend().search(filter, sort, after, size);
            return index.isStill(coverage) ? hits : null;
        } catch (SearchUnavailableException | IndexLostException e) {
            if (Thread.interrupted()) {
                throw new TraversalInterruptedException();
            }
            index.failed(coverage, e);
            return null;
        }
    }

    /**
     * Hands over the elements whose documents may differ from the snapshot, some perhaps again. Returns false if there
     * were too many to remember, and then the store has to answer.
     */
    public boolean changed(Consumer<long[]> elements) {
        lagging.forEach(elements);
        lagging.clear();
        return index.recent().collectAfter(snapshot, elements);
    }
}

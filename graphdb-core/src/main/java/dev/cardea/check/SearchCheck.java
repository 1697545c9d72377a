package dev.cardea.check;

import com.carrotsearch.hppc.LongHashSet;
import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import dev.cardea.catalog.IndexDef;
import dev.cardea.draft.Draft;
import dev.cardea.draft.Elements;
import dev.cardea.draft.IndexTerms;
import dev.cardea.indexer.MixedIndex;
import dev.cardea.indexer.SearchView;
import dev.cardea.layout.ElementRow;
import dev.cardea.search.Document;
import dev.cardea.search.Field;
import dev.cardea.search.Filter;
import dev.cardea.search.Hits;
import dev.cardea.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares a mixed index with a snapshot: which elements it holds, and for a sample of them that their values find them.
 * As in a query, the backend's word does not count for the elements that have changed since.
 */
final class SearchCheck {
    private static final int PAGE = 10_000;
    private static final int SAMPLE = 100;
    private static final int MAX_LEAVES = 50;

    final IndexDef definition;
    final MixedIndex index;
    private final Draft state;
    private final LongHashSet changed = new LongHashSet();
    private final List<Long> sample = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom();
    private long expected;

    SearchCheck(IndexDef definition, MixedIndex index, Snapshot snapshot) {
        this.definition = definition;
        this.index = index;
        this.state = new Draft(snapshot);
    }

    /** Hears of every element of the snapshot. */
    void note(ElementRow row) {
        if (row.kind() == definition.kind() && IndexTerms.holdsAnyKey(definition, row)) {
            long place = random.nextLong(++expected);
            if (sample.size() < SAMPLE) {
                sample.add(row.number());
            } else if (place < SAMPLE) {
                sample.set((int) place, row.number());
            }
        }
    }

    /** Returns false if the backend could not be asked to the end. */
    boolean compare(BiConsumer<String, String> problems) {
        SearchView view = index.view(state.base().sequence());
        return view != null && compareMembers(view, problems) && compareSample(view, problems);
    }

    private boolean compareMembers(SearchView view, BiConsumer<String, String> problems) {
        long accounted = 0;
        long reached = 0;
        Hits.Position position = null;
        do {
            Hits hits = view.page(new Filter.And(List.of()), null, position, PAGE);
            List<long[]> news = new ArrayList<>();
            if (hits == null || !view.changed(news::add)) {
                return false;
            }
            for (long number : Longs.concat(news.toArray(long[][]::new))) {
                // One that the pages have passed was judged while it was still unchanged.
                accounted += changed.add(number) && number > reached && documentOf(number) != null ? 1 : 0;
            }
            for (long number : hits.ids()) {
                reached = number;
                if (changed.contains(number)) {
                    continue;
                }
                ElementRow row = Elements.byNumber(state, definition.kind(), number);
                if (row != null && IndexTerms.holdsAnyKey(definition, row)) {
                    accounted++;
                } else {
                    problems.accept(
                            "has a document that nothing calls for",
                            definition.kind().noun() + " number " + number);
                }
            }
            position = hits.next();
        } while (position != null);
        if (accounted < expected) {
            problems.accept("lacks documents", (expected - accounted) + " of " + expected);
        }
        return true;
    }

    private boolean compareSample(SearchView view, BiConsumer<String, String> problems) {
        for (long number : sample) {
            Document document = documentOf(number);
            Hits hits = document == null ? null : view.page(filterFor(document), null, null, PAGE / 10);
            if (hits == null || !view.changed(changed::addAll)) {
                return false;
            }
            long[] ids = hits.ids();
            boolean passed = hits.next() == null || ids[ids.length - 1] >= number;
            if (passed && !Longs.contains(ids, number) && !changed.contains(number)) {
                problems.accept(
                        "does not find an element by its values",
                        definition.kind().noun() + " number " + number);
            }
        }
        return true;
    }

    private @Nullable Document documentOf(long number) {
        return index.documents().of(Elements.byNumber(state, definition.kind(), number));
    }

    private static Filter filterFor(Document document) {
        return new Filter.And(document.values().entrySet().stream()
                .filter(field -> field.getKey().kind() != Field.Kind.POINT)
                .flatMap(field -> field.getValue().stream()
                        .flatMap(value -> field.getKey().kind() == Field.Kind.TEXT
                                ? Splitter.on(' ').omitEmptyStrings().splitToStream((String) value)
                                : Stream.of(value))
                        .<Filter>map(term -> new Filter.Terms(field.getKey(), List.of(term))))
                .limit(MAX_LEAVES)
                .toList());
    }
}

package dev.cardea.ranked;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.math.IntMath;
import dev.cardea.CardeaException;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.Kind;
import dev.cardea.draft.Draft;
import dev.cardea.draft.Elements;
import dev.cardea.indexer.KeyFields;
import dev.cardea.indexer.MixedIndex;
import dev.cardea.indexer.MixedIndexes;
import dev.cardea.layout.ElementRow;
import dev.cardea.search.IndexLostException;
import dev.cardea.search.ScoredHit;
import dev.cardea.search.SearchUnavailableException;
import dev.cardea.search.Sort;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/** Searches one mixed index for the best matches. */
public final class RankedSearch {
    private static final Duration CATCH_UP_WAIT = Duration.ofSeconds(30);

    private final Draft draft;
    private final IndexDef definition;
    private final MixedIndex index;

    /** An element in its present state, and how well its last committed state matches. */
    public record Match(ElementRow row, double score) {}

    public RankedSearch(MixedIndexes indexes, Draft draft, String name) {
        this.draft = draft;
        List<IndexDef> enabled = draft.catalog().mixedIndexes().stream()
                .filter(each -> each.state() instanceof IndexDef.Enabled)
                .toList();
        definition = enabled.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no enabled mixed index '" + name
                        + "'; the choices are " + Lists.transform(enabled, IndexDef::name)));
        MixedIndex running = indexes.find(definition);
        if (running == null) {
            throw new CardeaException(
                    "The index '" + name + "' has been dropped or replaced since this transaction began");
        }
        index = running;
    }

    public Kind kind() {
        return definition.kind();
    }

    /** @param identifier what the query's fields have before their dot */
    public List<Match> run(
            String query, String identifier, List<Map.Entry<String, Order>> orders, int offset, int limit) {
        Map<String, KeyFields> fields = new LinkedHashMap<>();
        definition
                .keys()
                .forEach(key -> fields.put(
                        draft.catalog().names().keys().name(key),
                        requireNonNull(index.documents().fieldsOf(key))));
        SearchFields named = new SearchFields(definition.name(), fields);
        String translated = new QueryTranslator(query, identifier, named).translate();
        List<Sort> sorts = orders.stream()
                .map(order -> new Sort(named.sortable(order.getKey()), order.getValue() == Order.desc))
                .toList();
        if (limit == 0) {
            return List.of();
        }
        catchUp();
        int wanted = IntMath.saturatedAdd(offset, limit);
        // More is asked for if the transaction cannot see some of the hits.
        for (int asked = wanted; ; asked = IntMath.saturatedMultiply(asked, 2)) {
            List<ScoredHit> hits = rank(query, translated, sorts, asked);
            List<Match> matches = new ArrayList<>();
            for (int i = 0; i < hits.size() && matches.size() < wanted; i++) {
                ElementRow row = Elements.byNumber(draft, kind(), hits.get(i).id());
                if (row != null) {
                    matches.add(new Match(row, hits.get(i).score()));
                }
            }
            if (matches.size() == wanted || hits.size() < asked) {
                return matches.subList(Math.min(offset, matches.size()), matches.size());
            }
        }
    }

    private List<ScoredHit> rank(String query, String translated, List<Sort> sorts, int limit) {
        try {
            return rankOnceMended(translated, sorts, limit);
        } catch (IllegalArgumentException e) {
            // The backend quotes the translation, which the user never wrote.
            throw QueryTranslator.malformed(
                    query,
                    String.valueOf(e.getMessage())
                            .replace("Cannot parse '" + translated + "': ", "")
                            .replaceFirst(" at line \\d+, column \\d+\\.", ""));
        }
    }

    private List<ScoredHit> rankOnceMended(String translated, List<Sort> sorts, int limit) {
        try {
            return index.rank(translated, sorts, limit);
        } catch (IndexLostException e) {
            catchUp();
            return index.rank(translated, sorts, limit);
        }
    }

    /** Scores come from the backend alone, so unlike a traversal this cannot make up for its lag. */
    private void catchUp() {
        try {
            if (!index.awaitCurrent(CATCH_UP_WAIT)) {
                RuntimeException trouble = index.trouble();
                throw new SearchUnavailableException(
                        "The index '" + definition.name() + "' cannot rank just now: "
                                + (trouble == null ? "it is still catching up" : trouble.getMessage()),
                        trouble);
            }
        } catch (InterruptedException e) {
            throw new TraversalInterruptedException();
        }
    }
}

package dev.cardea.query;

import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.Dictionary;
import dev.cardea.catalog.IndexDef;
import dev.cardea.codec.ValueType;
import dev.cardea.indexer.Documents;
import dev.cardea.indexer.KeyFields;
import dev.cardea.search.Field;
import dev.cardea.search.Filter;
import dev.cardea.search.Sort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds what a mixed index can do for a query. */
final class SearchMatcher {
    private SearchMatcher() {}

    /** Whether the index has a key that the query tests or sorts by, which is far quicker to tell than how it helps. */
    static boolean mayServe(Catalog catalog, IndexDef index, GraphCentricQuery query, List<Condition> conjuncts) {
        Dictionary keys = catalog.names().keys();
        return testsKeyOf(index, conjuncts, keys)
                || (!query.order().isEmpty()
                        && index.keys().contains(keys.find(query.order().get(0).key())));
    }

    private static boolean testsKeyOf(IndexDef index, List<Condition> conditions, Dictionary keys) {
        boolean tests = false;
        for (int i = 0; !tests && i < conditions.size(); i++) {
            Condition condition = conditions.get(i);
            tests = condition instanceof Condition.Has has
                    ? index.keys().contains(keys.find(has.key()))
                    : condition instanceof Condition.Or or
                            ? testsKeyOf(index, or.parts(), keys)
                            : condition instanceof Condition.And and && testsKeyOf(index, and.parts(), keys);
        }
        return tests;
    }

    /** Null if the index neither narrows the query down nor orders its first few results. */
    static Access.@Nullable BySearch match(
            Catalog catalog,
            IndexDef index,
            Documents documents,
            GraphCentricQuery query,
            List<Condition> conjuncts,
            int @Nullable [] labels) {
        Filter narrowing = new SearchFilters(catalog, index, documents).of(conjuncts);
        List<Filter> parts = new ArrayList<>();
        if (narrowing != null) {
            parts.add(narrowing);
        }
        Sort sort = null;
        // Without a limit every hit is read anyway, and is cheaper to sort here.
        if (!query.order().isEmpty() && query.limit() != GraphCentricQuery.NO_LIMIT) {
            SortKey first = query.order().get(0);
            KeyFields fields = documents.fieldsOf(catalog.names().keys().find(first.key()));
            Field field = fields == null || fields.type() == null
                    ? null
                    : fields.type() == ValueType.STRING ? fields.keyword() : fields.number();
            if (fields != null && field != null && IndexMatcher.isSingle(index.kind(), catalog.key(fields.key()))) {
                sort = new Sort(field, first.descending());
                parts.add(SearchFilters.mark(fields.presentMark()));
            }
        }
        if (!parts.isEmpty() && labels != null && index.label() == IndexDef.ANY_LABEL) {
            parts.add(SearchFilters.mark(
                    Arrays.stream(labels).mapToObj(Documents::labelMark).toArray(String[]::new)));
        }
        Filter filter = SearchFilters.all(parts);
        return filter == null ? null : new Access.BySearch(index, filter, sort);
    }
}

package dev.cardea.search;

import com.google.common.base.Splitter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What the search contract means, worked out by looking at every document. */
final class SearchModel {
    private static final Comparator<Object> VALUE_ORDER = (left, right) -> left instanceof String text
            ? Arrays.compare(
                    text.codePoints().toArray(), ((String) right).codePoints().toArray())
            : Double.compare((Double) left, (Double) right);

    private final Map<Long, Document> documents = new TreeMap<>();

    void write(List<Document> written, long[] removedIds) {
        written.forEach(document -> documents.put(document.id(), document));
        Arrays.stream(removedIds).forEach(documents::remove);
    }

    List<Long> search(Filter filter, Sort sort) {
        Stream<Document> matches = documents.values().stream().filter(document -> passes(document, filter));
        return (sort == null ? matches : matches.sorted(order(sort)))
                .map(Document::id)
                .toList();
    }

    private static Comparator<Document> order(Sort sort) {
        Comparator<Object> direction = sort.descending() ? VALUE_ORDER.reversed() : VALUE_ORDER;
        return Comparator.comparing(
                document -> values(document, sort.field()).min(direction).orElse(null),
                Comparator.nullsFirst(direction));
    }

    private static boolean passes(Document document, Filter filter) {
        if (filter instanceof Filter.And and) {
            return and.parts().stream().allMatch(part -> passes(document, part));
        } else if (filter instanceof Filter.Or or) {
            return or.parts().stream().anyMatch(part -> passes(document, part));

        } else if (filter instanceof Filter.Terms terms) {
            return values(document, terms.field()).anyMatch(terms.values()::contains);
        } else if (filter instanceof Filter.NumberRange range) {
            return values(document, range.field()).anyMatch(value -> between(range.least(), value, range.most()));
        } else if (filter instanceof Filter.KeywordRange range) {
            return values(document, range.field()).anyMatch(value -> between(range.least(), value, range.most()));
        } else if (filter instanceof Filter.Prefix prefix) {
            return values(document, prefix.field()).anyMatch(value -> ((String) value).startsWith(prefix.prefix()));
        } else if (filter instanceof Filter.Fuzzy fuzzy) {
            return values(document, fuzzy.field())
                    .anyMatch(value -> edits((String) value, fuzzy.term()) <= fuzzy.edits());
        }
        Filter.Box box = (Filter.Box) filter;
        return values(document, box.field())
                .map(Field.Point.class::cast)
                .anyMatch(point -> between(box.south(), point.latitude(), box.north())
                        && between(box.west(), point.longitude(), box.east()));
    }

    private static Stream<Object> values(Document document, Field field) {
        Stream<Object> values = document.values().getOrDefault(field, List.of()).stream();
        return field.kind() == Field.Kind.TEXT
                ? values.flatMap(text -> Splitter.on(' ').omitEmptyStrings().splitToStream((String) text))
                : values;
    }

    private static boolean between(Object least, Object value, Object most) {
        return VALUE_ORDER.compare(least, value) <= 0 && (most == null || VALUE_ORDER.compare(value, most) <= 0);
    }

    /** The optimal string alignment distance, in code points. */
    private static int edits(String from, String to) {
        int[] a = from.codePoints().toArray();
        int[] b = to.codePoints().toArray();
        int[][] cost = new int[a.length + 1][b.length + 1];
        for (int i = 0; i <= a.length; i++) {
            for (int j = 0; j <= b.length; j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int changed = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
                cost[i][j] = Math.min(changed, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length][b.length];
    }
}

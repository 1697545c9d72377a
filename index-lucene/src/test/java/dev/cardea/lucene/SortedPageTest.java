package dev.cardea.lucene;

import static dev.cardea.search.SearchSamples.ALL;
import static dev.cardea.search.SearchSamples.FIELDS;
import static dev.cardea.search.SearchSamples.KEYWORD;
import static dev.cardea.search.SearchSamples.NUMBER;
import static dev.cardea.search.SearchSamples.TEXT;
import static dev.cardea.search.SearchSamples.terms;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import dev.cardea.config.Settings;
import dev.cardea.search.Document;
import dev.cardea.search.Field;
import dev.cardea.search.Filter;
import dev.cardea.search.Hits;
import dev.cardea.search.SearchIndex;
import dev.cardea.search.Sort;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Segments large enough for windows, which the contract's random indexes are not. */
class SortedPageTest {

    @ParameterizedTest(name = "{0} to {1} values a document, of {2}")
    @CsvSource({"1, 1, 100000", "1, 1, 5", "1, 3, 3000", "0, 1, 3000"})
    void pagesAgreeWithSortingEveryMatch(int least, int most, int distinct) {
        Random random = new Random(distinct + least);
        Map<Long, List<Integer>> numbers = new HashMap<>();
        try (SearchIndex index =
                new LuceneProvider().open(Settings.of(Map.of()), null).index("memory", FIELDS)) {
            index.create();
            for (int count : new int[] {7_000, 3_000, 30}) {
                List<Document> documents = new ArrayList<>();
                for (long id : random.longs(1, 20_000).distinct().limit(count).toArray()) {
                    numbers.put(
                            id,
                            random.ints(random.nextInt(least, most + 1), 0, distinct)
                                    .boxed()
                                    .toList());
                    documents.add(document(id, numbers.get(id)));
                }
                index.write(documents, new long[0], count);
                index.refresh();
            }

            int low = distinct / 5;
            int high = distinct * 4 / 5;
            Predicate<Long> inRange = id -> numbers.get(id).stream().anyMatch(n -> n >= low && n <= high);
            Filter numberRange = new Filter.NumberRange(NUMBER, number(low), number(high));
            Map<Filter, Predicate<Long>> filters = Map.of(
                    ALL,
                    id -> true,
                    terms(TEXT, "w0"),
                    id -> id % 3 == 0,
                    numberRange,
                    inRange,
                    new Filter.KeywordRange(KEYWORD, keyword(low), keyword(high)),
                    inRange,
                    new Filter.Prefix(KEYWORD, "k"),
                    id -> !numbers.get(id).isEmpty(),
                    new Filter.And(List.of(terms(TEXT, "w0"), numberRange)),
                    inRange.and(id -> id % 3 == 0));
            for (boolean descending : List.of(false, true)) {
                Comparator<Long> order = Comparator.<Long>comparingInt(id -> numbers.get(id).stream()
                                .mapToInt(n -> descending ? -n : n)
                                .min()
                                .orElse(Integer.MIN_VALUE))
                        .thenComparingLong(id -> id);
                List<Long> sorted = numbers.keySet().stream().sorted(order).toList();
                filters.forEach((filter, passes) -> {
                    long[] expected =
                            Longs.toArray(sorted.stream().filter(passes).toList());
                    for (Field field : List.of(NUMBER, KEYWORD)) {
                        Sort sort = new Sort(field, descending);
                        assertThat(readAll(index, filter, sort))
                                .as("%s by %s", filter, sort)
                                .isEqualTo(expected);
                    }
                });
            }
        }
    }

    /** In pages of changing size. */
    private static long[] readAll(SearchIndex index, Filter filter, Sort sort) {
        long[] ids = {};
        Hits.Position after = null;
        int size = 1;
        do {
            Hits page = index.search(filter, sort, after, size);
            ids = Longs.concat(ids, page.ids());
            after = page.next();
            size = size > 1_000 ? 1 : size * 7;
        } while (after != null && ids.length < 20_000);
        return ids;
    }

    private static Document document(long id, List<Integer> numbers) {
        Map<Field, List<Object>> values = new HashMap<>(Map.of(TEXT, List.of("w" + id % 3)));
        if (!numbers.isEmpty()) {
            values.put(NUMBER, Lists.transform(numbers, SortedPageTest::number));
            values.put(KEYWORD, Lists.transform(numbers, SortedPageTest::keyword));
        }
        return new Document(id, values);
    }

    private static double number(int n) {
        return n - 2.0;
    }

    private static String keyword(int n) {
        return "k" + (1_000_000 + n);
    }
}

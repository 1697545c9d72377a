package dev.cardea.search;

import static dev.cardea.search.SearchSamples.ALL;
import static dev.cardea.search.SearchSamples.FIELDS;
import static dev.cardea.search.SearchSamples.KEYWORD;
import static dev.cardea.search.SearchSamples.NUMBER;
import static dev.cardea.search.SearchSamples.POINT;
import static dev.cardea.search.SearchSamples.TEXT;
import static dev.cardea.search.SearchSamples.document;
import static dev.cardea.search.SearchSamples.terms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every search backend must do. A backend may return too much, but the suite asks for exact answers except at the
 * limits of length, since otherwise returning everything would pass.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class SearchContract {
    private static final long[] NO_IDS = {};
    private static final int MAX_PAGE = 10_000;

    private Path folder;
    private SearchBackend backend;
    private SearchIndex index;
    private long version;

    /** A backend that holds no indexes at first. Opened again on the same folder, it finds those it has made. */
    protected abstract SearchBackend open(Path folder);

    @BeforeAll
    void createIndex(@TempDir Path temporary) {
        folder = temporary;
        reopen();
        index.create();
    }

    /** Cheaper than a new index, and leaves deleted documents about, as use does. */
    @BeforeEach
    void emptyIndex() {
        index.refresh();
        write(List.of(), Longs.toArray(ids(ALL)));
    }

    @AfterAll
    void dropIndex() {
        index.drop();
        index.close();
        backend.close();
    }

    @Test
    void filtersSortsAndPagesAgreeWithTheModel() {
        Random random = new Random(7);
        SearchSamples samples = new SearchSamples(random);
        SearchModel model = new SearchModel();
        for (int round = 0; round < (Boolean.getBoolean("cardea.soak") ? 200 : 4); round++) {
            long[] touched = random.longs(1, 300).distinct().limit(150).toArray();
            List<Document> written = Arrays.stream(touched, 20, 150)
                    .mapToObj(samples::nextDocument)
                    .toList();
            model.write(written, Arrays.copyOf(touched, 20));
            write(written, Arrays.copyOf(touched, 20));
            for (int query = 0; query < 60; query++) {
                Filter filter = samples.nextFilter(2);
                Sort sort = samples.nextSort();
                int size = random.nextInt(10, 200);
                assertThat(ids(index, filter, sort, size))
                        .as("%s by %s in pages of %s, round %s", filter, sort, size, round)
                        .isEqualTo(model.search(filter, sort));
            }
        }
    }

    @Test
    void aPageMayEndOnAnyKindOfValue() {
        write(
                document(1, KEYWORD, "b", ""),
                document(2, KEYWORD, ""),
                document(3, KEYWORD, "𐐨"),
                document(4, KEYWORD, "ｚ"),
                document(5, NUMBER, Double.MAX_VALUE),
                document(6, NUMBER, -Double.MAX_VALUE, 1.0),
                document(7, NUMBER, 0.0));

        assertThat(ids(index, ALL, new Sort(KEYWORD, false), 1)).containsExactly(5L, 6L, 7L, 1L, 2L, 4L, 3L);
        assertThat(ids(index, ALL, new Sort(KEYWORD, true), 1)).containsExactly(5L, 6L, 7L, 3L, 4L, 1L, 2L);
        assertThat(ids(index, ALL, new Sort(NUMBER, false), 1)).containsExactly(1L, 2L, 3L, 4L, 6L, 7L, 5L);
        assertThat(ids(index, ALL, new Sort(NUMBER, true), 1)).containsExactly(1L, 2L, 3L, 4L, 5L, 6L, 7L);
    }

    @Test
    void idsKeepEveryBit() {
        long[] large = {9, 10, (1L << 53) + 1, Long.MAX_VALUE - 1, Long.MAX_VALUE};
        write(Arrays.stream(large).mapToObj(id -> new Document(id, Map.of())).toList(), NO_IDS);

        assertThat(ids(index, ALL, null, 1)).isEqualTo(Longs.asList(large));
    }

    @Test
    void readsPastTenThousandHits() {
        List<Long> all = LongStream.rangeClosed(1, MAX_PAGE + 50).boxed().toList();
        write(
                all.stream()
                        .map(id -> new Document(id, Map.of(NUMBER, List.of(id - 5000.0), TEXT, List.of("same"))))
                        .toList(),
                NO_IDS);

        assertThat(ids(terms(TEXT, "same"))).isEqualTo(all);
        assertThat(ids(index, ALL, new Sort(NUMBER, true), 3000)).isEqualTo(Lists.reverse(all));
        assertThat(ranked("t1:same", List.of(), Integer.MAX_VALUE)).isEqualTo(all);
    }

    @Test
    void takesHugeListsOfTerms() {
        write(
                document(1, KEYWORD, "w69999"),
                document(2, TEXT, "a w3"),
                document(3, NUMBER, 69_999.0),
                document(4, KEYWORD, "w70000"));
        List<String> words = IntStream.range(0, 70_000).mapToObj(i -> "w" + i).toList();

        assertThat(ids(new Filter.Terms(KEYWORD, words))).containsExactly(1L);
        assertThat(ids(new Filter.Terms(TEXT, words))).containsExactly(2L);
        assertThat(ids(new Filter.Terms(
                        NUMBER,
                        IntStream.range(0, 70_000).mapToObj(i -> (double) i).toList())))
                .containsExactly(3L);
    }

    @Test
    void takesTheWidestAndDeepestFilters() {
        write(document(1, NUMBER, 499.0), document(2, NUMBER, 500.0));
        Filter wide = new Filter.Or(IntStream.range(0, 500)
                .<Filter>mapToObj(i -> new Filter.NumberRange(NUMBER, i, i + 0.5))
                .toList());
        Filter deep = terms(NUMBER, 500.0);
        for (int level = 0; level < 10; level++) {
            deep = level % 2 == 0
                    ? new Filter.And(List.of(deep, new Filter.NumberRange(NUMBER, -Double.MAX_VALUE, Double.MAX_VALUE)))
                    : new Filter.Or(List.of(deep, terms(KEYWORD, "x")));
        }

        assertThat(ids(wide)).containsExactly(1L);
        assertThat(ids(deep)).containsExactly(2L);
    }

    @Test
    void keywordsMayBeEmptyOrLong() {
        String longest = "𐐨".repeat(8000);
        write(
                document(1, KEYWORD, longest),
                document(2, KEYWORD, ""),
                document(3, KEYWORD, "𐐨".repeat(7999) + "a"),
                document(4, TEXT, ""));

        assertThat(ids(terms(KEYWORD, longest))).containsExactly(1L);
        assertThat(ids(terms(KEYWORD, ""))).containsExactly(2L);
        assertThat(ids(new Filter.KeywordRange(KEYWORD, "", ""))).containsExactly(2L);
        assertThat(ids(index, new Filter.KeywordRange(KEYWORD, "", null), new Sort(KEYWORD, false), 1))
                .containsExactly(2L, 3L, 1L);
    }

    @Test
    void takesTheLongestTokensPrefixesBoundsAndFuzzyTerms() {
        String varied = IntStream.range(0, 1000)
                .mapToObj(i -> Character.toString(0x4E00 + 17 * i))
                .collect(Collectors.joining());
        String token = varied.substring(0, 200);
        write(document(1, KEYWORD, varied), document(2, KEYWORD, "a".repeat(1001)), document(3, TEXT, "a " + token));

        assertThat(ids(terms(TEXT, token))).containsExactly(3L);
        assertThat(ids(new Filter.KeywordRange(KEYWORD, token, varied.substring(1, 201))))
                .containsExactly(1L);
        assertThat(ids(new Filter.Prefix(KEYWORD, varied))).contains(1L);
        assertThat(ids(new Filter.Prefix(KEYWORD, "a".repeat(1000)))).contains(2L);
        assertThat(ids(new Filter.Fuzzy(KEYWORD, varied.substring(1) + "x", 2))).contains(1L);
        assertThat(ids(new Filter.Fuzzy(TEXT, token.substring(1), 2))).contains(3L);
    }

    @Test
    void fuzzyFindsEveryTermHoweverManyThereAre() {
        write(
                LongStream.rangeClosed(1, 1500)
                        .mapToObj(id -> document(id, TEXT, "ab" + (char) (0x4E00 + id)))
                        .toList(),
                NO_IDS);
        write(document(2000, TEXT, "bac"), document(2001, TEXT, "axy"));

        assertThat(ids(new Filter.Fuzzy(TEXT, "abc", 1)))
                .hasSize(1501)
                .contains(2000L)
                .doesNotContain(2001L);
    }

    @Test
    void boxesReachThePolesAndTheAntimeridian() {
        write(at(1, 90, 0), at(2, -90, 0), at(3, 0, 180), at(4, 0, -180), at(5, 90, 180), at(6, 37.97, 23.72));
        double margin = 1e-6;

        assertThat(ids(new Filter.Box(POINT, -90, -180, 90, 180))).containsExactly(1L, 2L, 3L, 4L, 5L, 6L);
        assertThat(ids(new Filter.Box(POINT, 90 - margin, -180, 90, 180))).containsExactly(1L, 5L);
        assertThat(ids(new Filter.Box(POINT, -90, -180, -90 + margin, 180))).containsExactly(2L);
        assertThat(ids(new Filter.Box(POINT, -90, 180 - margin, 90, 180))).containsExactly(3L, 5L);
        assertThat(ids(new Filter.Box(POINT, -90, -180, 90, -180 + margin))).containsExactly(4L);
        assertThat(ids(new Filter.Box(POINT, 37.97 - margin, 23.72 - margin, 37.97 + margin, 23.72 + margin)))
                .containsExactly(6L);
    }

    @Test
    void ranksByScoreOrBySorts() {
        write(
                story(1, "sea and sky and land", "Calm", 2),
                story(2, "sea sea sea", "Calm", 1),
                story(3, "sea and sky and land", "Wild", 3),
                story(4, "land", "calm", 4));

        List<ScoredHit> hits = index.rank("t1:sea", List.of(), 10);
        assertThat(hits).extracting(ScoredHit::id).containsExactly(2L, 1L, 3L);
        assertThat(hits.get(0).score()).isGreaterThan(hits.get(1).score());
        assertThat(hits.get(1).score()).isPositive().isEqualTo(hits.get(2).score());
        assertThat(ranked("t1:sea", List.of(), 2)).containsExactly(2L, 1L);
        assertThat(index.rank("t1:sea", List.of(new Sort(KEYWORD, true), new Sort(NUMBER, true)), 10))
                .containsExactly(hits.get(2), hits.get(1), hits.get(0));
        assertThat(ranked("k1:Wild^100 t1:sea", List.of(), 1)).containsExactly(3L);
    }

    @Test
    void rankReadsTheClassicSyntax() {
        write(
                story(1, "sea and sky", "Calm Day", 1),
                story(2, "sky and sea", "calm", 2),
                story(3, "land ひらがな", "Wild", 10));
        Map<String, List<Long>> answers = new LinkedHashMap<>();
        answers.put("t1:SEA", List.of(1L, 2L));
        answers.put("t1:ひらがな", List.of(3L));
        answers.put("t1:\"Sea And\"", List.of(1L));
        answers.put("t1:(sea land)", List.of(1L, 2L, 3L));
        answers.put("t1:sea AND NOT k1:calm", List.of(1L));
        answers.put("+t1:sky +(k1:calm k1:Wild)", List.of(2L));
        answers.put("t1:LA*", List.of(3L));
        answers.put("t1:s?y", List.of(1L, 2L));
        answers.put("t1:lend~1", List.of(3L));
        answers.put("t1:/l.nd/", List.of(3L));
        answers.put("k1:\"Calm Day\"", List.of(1L));
        answers.put("k1:[A TO Z]", List.of(1L, 3L));
        answers.put("k1:[1/2/20 TO D]", List.of(1L));
        answers.put("n1:2", List.of(2L));
        answers.put("n1:[2 TO 10]", List.of(2L, 3L));
        answers.put("n1:{2 TO *]", List.of(3L));
        answers.put("Sky Wild", List.of(1L, 2L));
        answers.put("\"Sea And\"", List.of(1L));
        answers.put("t1:\"sea sky\"~1", List.of(1L));
        answers.put("-k1:calm", List.of());
        answers.put("n1:*", List.of(1L, 2L, 3L));
        answers.put("*:*", List.of(1L, 2L, 3L));
        answers.put("t1:nothing", List.of());

        answers.forEach((query, ids) ->
                assertThat(ranked(query, List.of(), 10)).as(query).containsExactlyInAnyOrderElementsOf(ids));
        for (String malformed : List.of("t1:(sea", "t1:\"sea", "t1:sea AND", "n1:many", "t1:/[/")) {
            assertThatThrownBy(() -> index.rank(malformed, List.of(), 10), malformed)
                    .isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Test
    void aWriteReplacesWholeDocumentsAndCanBeRepeated() {
        write(document(1, KEYWORD, "old"), document(2, KEYWORD, "old"));
        for (int attempt = 0; attempt < 2; attempt++) {
            index.write(List.of(document(1, NUMBER, 1.0)), new long[] {2, 77}, version);
        }
        index.write(List.of(document(77, NUMBER, 1.0)), NO_IDS, version);
        index.refresh();

        assertThat(ids(new Filter.KeywordRange(KEYWORD, "", null))).isEmpty();
        assertThat(ids(terms(NUMBER, 1.0))).containsExactly(1L, 77L);
    }

    @Test
    void anUnchangedDocumentAppearsOnceWhileOthersChange() {
        write(
                LongStream.rangeClosed(1, 40)
                        .mapToObj(id -> document(id, NUMBER, (double) (id % 3)))
                        .toList(),
                NO_IDS);
        List<Long> seen = new ArrayList<>();
        Hits.Position after = null;
        long odd = 1;
        do {
            Hits page = index.search(ALL, new Sort(NUMBER, false), after, 8);
            seen.addAll(Longs.asList(page.ids()));
            after = page.next();
            write(List.of(document(odd, NUMBER, -1.0), document(100 + odd, NUMBER, 1.0)), new long[] {odd + 2});
            odd += 4;
        } while (after != null);

        assertThat(seen).filteredOn(id -> id % 2 == 0).hasSize(20).doesNotHaveDuplicates();
    }

    @Test
    void aCheckpointOutlivesTheBackendButNotTheIndex() {
        index.write(List.of(document(1, KEYWORD, "kept")), NO_IDS, ++version);
        index.checkpoint(0);
        assertThat(index.watermark()).hasValue(0);
        index.checkpoint(Long.MAX_VALUE - 1);
        index.close();
        backend.close();
        reopen();

        assertThat(index.watermark()).hasValue(Long.MAX_VALUE - 1);
        index.refresh();
        assertThat(ids(terms(KEYWORD, "kept"))).containsExactly(1L);

        index.create();
        index.refresh();
        assertThat(index.watermark()).isEmpty();
        assertThat(ids(ALL)).isEmpty();
    }

    @Test
    void aMissingIndexIsLostAndOnlyCreateMakesIt() {
        try (SearchIndex missing = backend.index("0" + "a-_".repeat(49) + "zz", FIELDS)) {
            assertLost(missing);
            missing.drop();
            missing.create();
            missing.checkpoint(3);
            missing.drop();
            assertLost(missing);
        }
    }

    @Test
    void indexesWhoseNamesStartAlikeLeaveEachOtherAlone() {
        write(document(1, KEYWORD, "first"));
        try (SearchIndex second = backend.index("fleet_2", FIELDS)) {
            second.create();
            second.write(List.of(document(2, KEYWORD, "second")), NO_IDS, 1);
            second.checkpoint(1);
            second.refresh();
            assertThat(ids(ALL)).containsExactly(1L);

            index.drop();
            index.create();
            assertThat(second.watermark()).hasValue(1);
            assertThat(ids(second, ALL, null, 10)).containsExactly(2L);
            second.drop();
        }
        write(document(3, KEYWORD, "third"));
        assertThat(ids(ALL)).containsExactly(3L);
    }

    @Test
    void interruptedSearchesKeepTheirFlagAndHarmNothing() throws Exception {
        write(document(1, KEYWORD, "steady"));
        ExecutorService readers = Executors.newFixedThreadPool(3);
        try {
            List<Future<?>> searches = new ArrayList<>();
            for (int round = 0; round < 5; round++) {
                for (int i = 0; i < 6; i++) {
                    searches.add(readers.submit(this::searchInterrupted));
                }
                write(document(2, NUMBER, (double) round));
            }
            for (Future<?> search : searches) {
                search.get();
            }
        } finally {
            readers.shutdown();
        }
        index.checkpoint(version);

        assertThat(index.watermark()).hasValue(version);
        assertThat(ids(ALL)).containsExactly(1L, 2L);
    }

    private void searchInterrupted() {
        Thread.currentThread().interrupt();
        Throwable thrown =
                catchThrowable(() -> assertThat(ids(terms(KEYWORD, "steady"))).containsExactly(1L));
        assertThat(Thread.interrupted()).isTrue();
        if (thrown != null) {
            assertThat(thrown).isInstanceOf(SearchUnavailableException.class);
        }
        assertThat(ids(terms(KEYWORD, "steady"))).containsExactly(1L);
    }

    private static void assertLost(SearchIndex missing) {
        List<Runnable> calls = List.of(
                () -> missing.write(List.of(document(1, KEYWORD, "a")), NO_IDS, 1),
                () -> missing.write(List.of(), new long[] {1}, 1),
                missing::refresh,
                () -> missing.checkpoint(1),
                () -> missing.search(ALL, null, null, 1),
                () -> missing.rank("k1:a", List.of(), 1));
        calls.forEach(call -> assertThatThrownBy(call::run).isInstanceOf(IndexLostException.class));
        assertThat(missing.watermark()).isEmpty();
    }

    private void reopen() {
        backend = open(folder);
        index = backend.index("fleet", FIELDS);
    }

    private static Document at(long id, double latitude, double longitude) {
        return document(id, POINT, new Field.Point(latitude, longitude));
    }

    private static Document story(long id, String text, String keyword, double number) {
        return new Document(id, Map.of(TEXT, List.of(text), KEYWORD, List.of(keyword), NUMBER, List.of(number)));
    }

    private void write(Document... documents) {
        write(List.of(documents), NO_IDS);
    }

    private void write(List<Document> documents, long[] removedIds) {
        index.write(documents, removedIds, ++version);
        index.refresh();
    }

    private List<Long> ranked(String query, List<Sort> sorts, int limit) {
        return index.rank(query, sorts, limit).stream().map(ScoredHit::id).toList();
    }

    private List<Long> ids(Filter filter) {
        return ids(index, filter, null, MAX_PAGE);
    }

    private static List<Long> ids(SearchIndex index, Filter filter, Sort sort, int size) {
        List<Long> ids = new ArrayList<>();
        Hits.Position after = null;
        do {
            Hits page = index.search(filter, sort, after, size);
            after = page.next();
            assertThat(page.ids().length).isBetween(after == null ? 0 : size, size);
            ids.addAll(Longs.asList(page.ids()));
            assertThat(ids.size()).as("paging must end").isLessThan(2 * MAX_PAGE);
        } while (after != null);
        return ids;
    }
}

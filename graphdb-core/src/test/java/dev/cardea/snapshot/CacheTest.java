package dev.cardea.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.layout.Slots;
import dev.cardea.layout.VertexRow;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CacheTest {
    private static final int BUDGET = 4 << 20;
    private static final int ROWS_THAT_FIT = BUDGET / row(1).weight();

    private static final int STRETCH = 128;

    private final Cache cache = new Cache();

    @BeforeEach
    void fill() {
        cache.resize(BUDGET);
        read(1, ROWS_THAT_FIT);
    }

    @Test
    void aScanOfManyTimesItsSizeLeavesItAsItWas() {
        for (int pass = 0; pass < 3; pass++) {
            read(1_000_000, 5 * ROWS_THAT_FIT);
            assertThat(cache.bytes()).isLessThanOrEqualTo(BUDGET);
        }
        assertThat(read(1, ROWS_THAT_FIT)).isLessThan(ROWS_THAT_FIT / 4);
    }

    @Test
    void rowsThatAreReadAgainAndAgainTakeTheOthersPlace() {
        int rows = ROWS_THAT_FIT / 4;
        for (int pass = 0; pass < 20; pass++) {
            read(1_000_000, rows);
        }
        assertThat(read(1_000_000, rows)).isLessThan(rows / 20);
    }

    @Test
    void aRepeatedScanThatFitsSoonTakesThePlaceOfUnusedRowsAndOfNoOthers() {
        int used = ROWS_THAT_FIT / 4;
        read(1, used);
        for (int pass = 0; pass < 30; pass++) {
            scan(1_000_000, ROWS_THAT_FIT / 2);
            assertThat(read(1, used)).isZero();
            assertThat(cache.bytes()).isLessThanOrEqualTo(BUDGET);
        }
        assertThat(scan(1_000_000, ROWS_THAT_FIT / 2)).isZero();
    }

    @Test
    void aShortScanComesInWhenItIsFirstRepeated() {
        scan(1_000_000, STRETCH);
        scan(1_000_000, STRETCH);
        assertThat(scan(1_000_000, STRETCH)).isZero();
    }

    @Test
    void aRepeatedScanThatDoesNotQuiteFitKeepsWhatItHas() {
        cache.clear();
        int rows = ROWS_THAT_FIT * 5 / 4;
        scan(1, rows);
        int missed = scan(1, rows);
        assertThat(missed).isLessThan(rows / 3);
        for (int pass = 0; pass < 50; pass++) {
            assertThat(scan(1, rows)).isEqualTo(missed);
        }
    }

    @Test
    void aScanThatCannotFitPushesNothingOutHoweverOftenItComes() {
        long before = cache.bytes();
        for (int pass = 0; pass < 10; pass++) {
            assertThat(scan(1_000_000, 2 * ROWS_THAT_FIT)).isGreaterThanOrEqualTo(2 * ROWS_THAT_FIT);
        }
        assertThat(cache.bytes()).isEqualTo(before);
    }

    /** Returns how many it missed. */
    @CanIgnoreReturnValue
    private int scan(long first, int rows) {
        int misses = 0;
        for (long from = first; from < first + rows; from += STRETCH) {
            List<VertexRow> missing = LongStream.range(from, from + STRETCH)
                    .filter(number -> cache.tail(Slots.row(number), 1) == null)
                    .mapToObj(CacheTest::row)
                    .toList();
            misses += missing.size();
            if (!missing.isEmpty()
                    && cache.admits(
                            new Progress(Slots.row(from), 1 + (from - first) / STRETCH),
                            (long) missing.size() * row(1).weight())) {
                missing.forEach(row -> cache.install(row, 1));
                cache.evictToBudget();
                missing.forEach(row -> cache.tail(row.slot(), 1));
            }
        }
        return misses;
    }

    @Test
    void aNewcomerThatLeavesDoesNotTakeItsSuccessorWithIt() {
        cache.put(row(1_000_000), 1);
        read(2_000_000, ROWS_THAT_FIT / 50);
        VertexRow successor = row(1_000_000);
        cache.put(successor, 2);
        read(3_000_000, ROWS_THAT_FIT / 50);
        assertThat(cache.tail(successor.slot(), 2)).isSameAs(successor);
        assertThat(cache.tail(Slots.row(2_000_000), 2)).isNull();
    }

    /** Returns how many it missed. */
    @CanIgnoreReturnValue
    private int read(long first, int rows) {
        int misses = 0;
        for (long number = first; number < first + rows; number++) {
            if (cache.tail(Slots.row(number), 1) == null) {
                misses++;
                cache.put(row(number), 1);
                cache.evictToBudget();
            }
        }
        return misses;
    }

    private static VertexRow row(long number) {
        return VertexRow.of(number, 1, new byte[200]);
    }
}

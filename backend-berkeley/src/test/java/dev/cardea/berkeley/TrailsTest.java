package dev.cardea.berkeley;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import dev.cardea.testing.Await;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stretches that are read again along the places where their rows were. */
class TrailsTest {
    private static final long ROOM = 16 << 20;
    private static final int STRETCH = 100;
    private static final int ROWS = 100 * STRETCH;

    private final Random random = new Random(3);
    private final Map<Integer, byte[]> model = new HashMap<>();
    private final Trails trails = new Trails();

    @TempDir
    Path folder;

    @Test
    void aRepeatedScanReadsWhatWasLastWrittenWhileRowsComeChangeMoveAndGo() throws IOException {
        try (Store store =
                Stores.open(folder, "je.log.fileMax", "1000000", "je.checkpointer.bytesInterval", "1000000")) {
            store.writeOnce(batch(0, ROWS));
            Path firstFile = Stores.logFiles(folder).get(0);
            long before = store.cacheBytes();
            Await.until("the cleaner has deleted the first file", () -> {
                List<Write> batch = batch(random.nextInt(ROWS), random.nextBoolean() ? 1 : 2000);
                if (random.nextBoolean()) {
                    store.write(batch);
                } else {
                    store.writeOnce(batch);
                }
                store.offerCache(ROOM);
                for (int from = 0; from < ROWS; from += STRETCH) {
                    assertRight(store, IntStream.range(from, from + STRETCH));
                }
                return Files.notExists(firstFile);
            });
            assertThat(store.cacheBytes()).isGreaterThan(before + 8 * ROWS);
        }
    }

    @Test
    void aStretchThatComesAgainIsReadWithoutJe() throws IOException {
        try (OpenLog log = OpenLog.open(folder, Tuning.of(folder, Map.of(), ROOM), ROOM)) {
            log.write(Run.of(batch(0, STRETCH)), true);
            log.table().sync();
            log.offerCache(ROOM, false);
            assertThat(log.findWithoutTree(stretch(0), Store.Batch.UNCACHED_STRETCH))
                    .containsOnlyNulls();

            log.findInTree(stretch(0), new Write[STRETCH], Store.Batch.UNCACHED_STRETCH, ROOM);

            assertThat(log.findWithoutTree(stretch(0), Store.Batch.UNCACHED_STRETCH))
                    .doesNotContainNull();
        }
    }

    @Test
    void otherKeysBetweenTheSameEndsGetTheirOwnRows() {
        try (Store store = Stores.open(folder)) {
            store.writeOnce(batch(0, STRETCH));
            store.sync();
            store.offerCache(ROOM);
            for (int left = 1; left < STRETCH - 1; left++) {
                int out = left;
                assertRight(store, IntStream.range(0, STRETCH).filter(row -> row != out));
            }
        }
    }

    @Test
    void aTrailHoldsUntilOneOfItsRowsIsWritten() {
        trails.limit(ROOM);
        Trail trail = keep(0);
        trails.noteWrite(List.of(new Write(key(ROWS), null)));
        assertThat(trails.find(stretch(0))).isSameAs(trail);

        trails.noteWrite(List.of(new Write(key(STRETCH - 7), null)));
        assertThat(trails.find(stretch(0))).isNull();
    }

    @Test
    void aWriteThatEndsWhileATrailIsLaidCountsAgainstIt() {
        for (int attempt = 0; attempt < 2; attempt++) {
            // The first time, writes are not yet being watched.
            trails.keep(stretch(0), () -> {
                trails.noteWrite(List.of(new Write(key(7), null)));
                trails.limit(ROOM);
                return new Trail(STRETCH);
            });
            assertThat(trails.find(stretch(0))).isNull();
        }
    }

    @Test
    void theyKeepToTheirHeapAndMakeRoomByForgettingThoseThatNobodyFollows() {
        trails.limit(10_000);
        IntStream.range(0, 20).forEach(this::keep);
        assertThat(trails.bytes()).isBetween(8_000L, 10_000L);
        assertThat(trails.find(stretch(19))).isNull();

        for (int call = 0; call < 2 * Trails.CALLS_PER_SWEEP; call++) {
            assertThat(trails.find(stretch(0))).isNotNull();
            trails.limit(10_000);
        }

        assertThat(trails.find(stretch(1))).isNull();
        assertThat(keep(19)).isSameAs(trails.find(stretch(19)));
    }

    @CanIgnoreReturnValue
    private Trail keep(int stretch) {
        return trails.keep(stretch(stretch), () -> new Trail(STRETCH));
    }

    /** Some rows are absent, and some so short that JE keeps them in its tree. */
    private List<Write> batch(int from, int rows) {
        List<Write> batch = new ArrayList<>();
        for (int row = from; row < from + rows; row++) {
            byte[] value = random.nextInt(5) == 0 ? null : new byte[random.nextInt(200)];
            if (value != null) {
                random.nextBytes(value);
            }
            model.put(row, value);
            batch.add(new Write(key(row), value));
        }
        return batch;
    }

    private void assertRight(Store store, IntStream rows) {
        List<Integer> numbers = rows.boxed().toList();
        assertThat(store.getAhead(Lists.transform(numbers, TrailsTest::key), Store.Batch.UNCACHED_STRETCH)
                        .toArray())
                .isEqualTo(Lists.transform(numbers, model::get).toArray());
    }

    private static List<byte[]> stretch(int number) {
        return IntStream.range(number * STRETCH, (number + 1) * STRETCH)
                .mapToObj(TrailsTest::key)
                .toList();
    }

    /** A stretch lies in several zones. */
    private static byte[] key(int row) {
        return Ints.toByteArray(row << 10);
    }
}

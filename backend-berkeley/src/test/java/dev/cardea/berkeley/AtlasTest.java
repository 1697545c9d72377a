package dev.cardea.berkeley;

import static com.google.common.base.Preconditions.checkState;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import com.sleepycat.je.CheckpointConfig;
import com.sleepycat.je.Environment;
import dev.cardea.StorageException;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import dev.cardea.testing.Await;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads that go past JE, straight to its files. */
class AtlasTest {
    private static final int ROWS = 40_000;
    private static final int TOO_LONG = 9000;
    private static final long ROOM = 16 << 20;

    private final Random random = new Random(5);
    private final Map<Integer, byte[]> model = new ConcurrentHashMap<>();

    @TempDir
    Path folder;

    private Environment environment;

    @Test
    void readsWhatWasLastWrittenWhileRowsChangeMoveAndGo() throws IOException {
        try (Store store =
                drawn(Stores.open(folder, "je.log.fileMax", "1000000", "je.checkpointer.bytesInterval", "1000000"))) {
            Path firstFile = Stores.logFiles(folder).get(0);
            Await.until("the cleaner has deleted the first file", () -> {
                List<Write> batch = batch(random.nextInt(2 * ROWS) - 3000, 3000, 5);
                if (random.nextBoolean()) {
                    store.write(batch);
                } else {
                    store.writeOnce(batch);
                }
                store.offerCache(ROOM);
                assertRight(
                        store,
                        batch.isEmpty() ? 0 : Ints.fromByteArray(batch.get(0).key()),
                        3000);
                return Files.notExists(firstFile);
            });
            assertRight(store, 0, 2 * ROWS);
        }
    }

    @Test
    void aReadNeverGoesBackToAnOlderValue() throws Exception {
        try (Store store = drawn(Stores.open(folder))) {
            AtomicInteger written = new AtomicInteger(1);
            store.writeOnce(Stores.version(1, 50));
            List<byte[]> keys = Lists.transform(Stores.version(1, 50), Write::key);
            CompletableFuture<Void> reader = CompletableFuture.runAsync(() -> {
                for (int least = written.get(); least > 0; least = written.get()) {
                    int seen = least;
                    assertThat(store.get(keys)).allMatch(value -> Ints.fromByteArray(value) >= seen);
                }
            });
            for (int version = 2; version < 300; version++) {
                store.writeOnce(Stores.version(version, 50));
                store.sync();
                written.set(version);
                store.offerCache(ROOM);
            }
            written.set(0);
            reader.get();
        }
    }

    @Test
    void anInterruptFailsNoReadAndIsKept() throws Exception {
        try (Store store = drawn(Stores.open(folder))) {
            AtomicInteger noticed = new AtomicInteger();
            FutureTask<Void> reads = new FutureTask<>(() -> {
                while (noticed.get() < 50) {
                    assertRight(store, random.nextInt(ROWS), 20);
                    noticed.addAndGet(Thread.interrupted() ? 1 : 0);
                }
                return null;
            });
            Thread reader = new Thread(reads);
            reader.start();
            Await.until("the reader has noticed enough interrupts", () -> {
                store.offerCache(0);
                reader.interrupt();
                return reads.isDone();
            });
            reads.get();
        }
    }

    @Test
    void readingAheadStopsEarlyAmongLongRows() {
        try (Store store = Stores.open(folder)) {
            byte[] value = new byte[600_000];
            store.writeOnce(Lists.transform(keys(0, 40), key -> new Write(key, value)));

            assertThat(store.get(keys(0, 40))).hasSize(40);
            for (Store.Batch batch : Store.Batch.values()) {
                assertThat(store.getAhead(keys(0, 40), batch)).containsExactly(value, value);
            }
        }
    }

    @Test
    void damageIsStillReported() throws IOException {
        try (Store store = drawn(Stores.open(folder, "je.log.fileMax", "1000000"))) {
            try (RandomAccessFile file =
                    new RandomAccessFile(Stores.logFiles(folder).get(1).toFile(), "rw")) {
                file.seek(500_000);
                file.write(new byte[20_000]);
            }
            assertThatThrownBy(() -> assertRight(store, 0, ROWS))
                    .isInstanceOf(StorageException.class)
                    .hasMessageContaining("is damaged");
            assertThatThrownBy(() -> assertRight(store, ROWS - 1, 1)).isInstanceOf(StorageException.class);
        }
    }

    @Test
    void everyRowThatHasAPlaceIsFoundWithoutJe() throws IOException {
        withTable((table, reader) -> {
            draw(table, ROOM);
            assertThat(foundWithoutJe(reader))
                    .isEqualTo(model.values().stream().filter(Place::suits).count());
            assertThat(table.atlas().bytes()).isLessThan(12L * ROWS);
        });
    }

    @Test
    void neighboursAreRightWhereJeHasLoggedOnlyTheChangesToALeaf() {
        try (Store store = Stores.open(folder)) {
            store.writeOnce(batch(0, ROWS, 10));
        }
        for (int round = 0; round < 3; round++) {
            try (Store store = Stores.open(folder)) {
                for (int row = round; row < ROWS; row += 50) {
                    store.writeOnce(batch(row, 1, 30));
                }
            }
            try (Store store = Stores.open(folder)) {
                for (int row = round; row < ROWS + 100; row += 50) {
                    assertRight(store.getAhead(keys(row, 50), Store.Batch.STRETCH), row, 50);
                }
            }
        }
    }

    @Test
    void everyKindOfEntryThatJeWritesForARowIsReadWithoutJe() throws IOException {
        withTable((table, reader) -> {
            for (int rewrites = 0; rewrites < 3; rewrites++) {
                table.write(batch(0, ROWS * 3 / 4, 10));
            }
            environment.checkpoint(new CheckpointConfig().setForce(true));
            assertThat(environment.cleanLog()).isPositive();
            environment.flushLog(false);

            Write[] found = new Write[ROWS];
            reader.follow(table.trailOf(keys(0, ROWS)), keys(0, ROWS), found);

            assertThat(IntStream.range(0, ROWS))
                    .allMatch(row -> found[row] == null
                            ? model.get(row).length == TOO_LONG
                            : Arrays.equals(found[row].value(), model.get(row)));
        });
    }

    @Test
    void takesNoMoreHeapThanItIsAllowed() throws IOException {
        withTable((table, reader) -> {
            draw(table, 200_000);
            assertThat(table.atlas().bytes()).isBetween(1L, 200_000L);
            assertThat(foundWithoutJe(reader)).isBetween(ROWS / 4, ROWS / 2);
        });
    }

    @Test
    void keepsNoPlaceOfABatchThatWasRolledBack() throws IOException {
        withTable((table, reader) -> {
            draw(table, ROOM);
            List<Write> broken = new ArrayList<>(Stores.version(7, 5000));
            broken.add(new Write(new byte[] {-1}, new byte[1]));
            int[] reads = {0};
            assertThatThrownBy(() -> table.write(Lists.transform(broken, write -> {
                        // The second pass over the batch is the one that puts its rows.
                        checkState(write.key().length > 1 || ++reads[0] < 2, "broken");
                        return write;
                    })))
                    .hasMessage("broken");
            assertThat(foundWithoutJe(reader)).isBetween(ROWS / 2, ROWS - 5000);
        });
    }

    private interface TableWork {
        void run(Table table, DirectReader reader) throws IOException;
    }

    private void withTable(TableWork work) throws IOException {
        environment =
                new Environment(folder.toFile(), Tuning.of(folder, Map.of("je.log.fileMax", "1000000"), 64 << 20));
        try (Environment closed = environment;
                Table table = new Table(closed);
                LogFiles files = new LogFiles(folder)) {
            table.write(batch(0, ROWS, 0));
            environment.flushLog(false);
            work.run(table, new DirectReader(closed, table.atlas(), files));
        }
    }

    private static void draw(Table table, long room) {
        assertThat(table.atlas().nextTask(room)).isEmpty();
        table.find(keys(0, ROWS), new Write[ROWS], Long.MAX_VALUE);
        for (var task = table.atlas().nextTask(room);
                task.isPresent();
                task = table.atlas().nextTask(room)) {
            table.survey(task.get());
        }
    }

    private int foundWithoutJe(DirectReader reader) {
        Write[] found = new Write[ROWS];
        reader.find(keys(0, ROWS), found);
        return (int) IntStream.range(0, ROWS)
                .filter(row -> found[row] != null)
                .peek(row -> assertThat(Arrays.equals(found[row].value(), model.get(row)))
                        .isTrue())
                .count();
    }

    /** Fills the store, and reads until the atlas covers it. */
    private Store drawn(Store store) {
        for (int from = 0; from < ROWS; from += 5000) {
            store.writeOnce(batch(from, 5000, 0));
        }
        store.sync();
        assertRight(store, 0, ROWS);
        long before = store.cacheBytes();
        store.offerCache(1 << 20);
        Await.until("the atlas is drawn", () -> store.cacheBytes() > before + 10 * ROWS);
        store.offerCache(0);
        return store;
    }

    /** Some values are so short that JE keeps them in its tree, and some too long to have a place. */
    private List<Write> batch(int from, int rows, int percentDeleted) {
        List<Write> batch = new ArrayList<>();
        for (int row = Math.max(0, from); row < from + rows; row++) {
            byte[] value = random.nextInt(100) < percentDeleted
                    ? null
                    : new byte[random.nextInt(1000) == 0 ? TOO_LONG : random.nextInt(400)];
            if (value != null) {
                random.nextBytes(value);
            }
            model.compute(row, (key, old) -> value);
            batch.add(new Write(Ints.toByteArray(row), value));
        }
        return batch;
    }

    private void assertRight(Store store, int from, int rows) {
        assertRight(store.get(keys(from, rows)), from, rows);
        assertRight(store.getAhead(keys(from, rows), Store.Batch.STRETCH), from, rows);
    }

    private void assertRight(List<byte[]> values, int from, int rows) {
        assertThat(IntStream.range(0, rows).filter(i -> !Arrays.equals(values.get(i), model.get(from + i))))
                .isEmpty();
    }

    private static List<byte[]> keys(int from, int rows) {
        return IntStream.range(from, from + rows).mapToObj(Ints::toByteArray).toList();
    }
}

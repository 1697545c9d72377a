package dev.cardea.berkeley;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import com.sleepycat.je.Environment;
import dev.cardea.store.Row;
import dev.cardea.store.Store;
import dev.cardea.store.StoreContract;
import dev.cardea.store.Write;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The contract again, on a store that has written enough to hold its writes back. */
class HeldBackWritesTest extends StoreContract {
    private static final byte[] LOWEST = {0};
    private static final byte[] END = {-1};

    @Override
    protected Store open(Path folder) {
        Store store = Stores.open(folder);
        store.write(IntStream.range(0, BufferedTable.DIRECT_ROWS)
                .mapToObj(row -> new Write(Bytes.concat(new byte[] {-2, -2, -2}, Ints.toByteArray(row)), null))
                .toList());
        return store;
    }

    @Test
    void aRowWrittenOnceReplacesOneThatIsHeldBack(@TempDir Path root) {
        try (Store store = open(root.resolve("data"))) {
            store.write(List.of(new Write(key(1), LOWEST), new Write(key(2), LOWEST)));
            store.writeOnce(List.of(new Write(key(2), END)));

            assertThat(store.get(List.of(key(1), key(2)))).containsExactly(LOWEST, END);
        }
    }

    @Test
    void isASortedMapWhileRowsMoveIntoTheTreeAndAfterACrash(@TempDir Path root) throws IOException {
        Random random = new Random(11);
        NavigableMap<byte[], byte[]> model = new TreeMap<>(Arrays::compareUnsigned);
        try (Store store = open(root.resolve("data"))) {
            for (int round = 0; round < 400; round++) {
                store.write(randomBatch(random, model));
                byte[] from = key(random.nextInt(5000));
                byte[] to = key(Ints.fromByteArray(from) + random.nextInt(300));
                boolean reverse = random.nextBoolean();
                NavigableMap<byte[], byte[]> range = model.subMap(from, true, to, false);

                assertSame(
                        scanAll(store, from, to, reverse, 1 + random.nextInt(20)),
                        reverse ? range.descendingMap() : range);
                assertThat(store.get(List.of(from, to))).containsExactly(model.get(from), model.get(to));
            }
        }
        try (Store store = open(root.resolve("data"))) {
            assertSame(scanAll(store, LOWEST, END, false, 1000), model);
            for (int round = 0; round < 5; round++) {
                store.write(randomBatch(random, model));
            }
            store.sync();
            Stores.copy(root.resolve("data"), root.resolve("crashed"));
        }
        try (Store store = Stores.open(root.resolve("crashed"))) {
            assertSame(scanAll(store, LOWEST, END, false, 1000), model);
        }
    }

    /** Some delete a long stretch, which a scan then has to look past. */
    private static List<Write> randomBatch(Random random, Map<byte[], byte[]> model) {
        boolean deletes = random.nextInt(4) == 0;
        List<Write> batch = new ArrayList<>();
        for (int row = random.nextInt(5000), left = random.nextInt(200);
                left > 0;
                left--, row += deletes ? 1 : 1 + random.nextInt(5)) {
            byte[] value = deletes ? null : Arrays.copyOf(Ints.toByteArray(random.nextInt()), random.nextInt(2000));
            batch.add(new Write(key(row), value));
            model.compute(key(row), (key, old) -> value);
        }
        return batch;
    }

    private static byte[] key(int row) {
        return Ints.toByteArray(row);
    }

    private static void assertSame(List<Row> rows, Map<byte[], byte[]> expected) {
        assertThat(Lists.transform(rows, row -> Ints.fromByteArray(row.key()) + "=" + Arrays.hashCode(row.value())))
                .isEqualTo(expected.entrySet().stream()
                        .map(row -> Ints.fromByteArray(row.getKey()) + "=" + Arrays.hashCode(row.getValue()))
                        .toList());
    }

    @Test
    void readersSeeEveryRowWhileTheSameOnesAreRewritten(@TempDir Path data) throws Exception {
        int rows = 200;
        try (Store store = Stores.open(data, "je.log.fileMax", "1000000", "je.checkpointer.bytesInterval", "2000000")) {
            AtomicInteger written = new AtomicInteger(1);
            store.write(Stores.version(1, rows));
            CompletableFuture<Void> reader = CompletableFuture.runAsync(() -> {
                for (int least = written.get(); least > 0; least = written.get()) {
                    int seen = least;
                    assertThat(scanAll(store, LOWEST, END, false, 50))
                            .hasSize(rows)
                            .allMatch(row -> Ints.fromByteArray(row.value()) >= seen);
                }
            });
            try {
                for (int version = 2; version <= 400; version++) {
                    store.write(Stores.version(version, rows));
                    written.set(version);
                }
            } finally {
                written.set(0);
            }
            reader.get();
        }
    }

    @Test
    void rewritingAFewRowsMakesAFlushDueSoon(@TempDir Path data) throws IOException {
        try (DataFolder claimed = DataFolder.claim(data);
                Environment environment = new Environment(data.toFile(), Tuning.of(data, Map.of(), 1 << 30));
                BufferedTable table = new BufferedTable(environment, claimed, 1 << 30)) {
            long bytes = 0;
            for (; !table.isDue(); bytes += 200 * Stores.VALUE_BYTES) {
                table.write(Run.of(Stores.version(1, 200)), false);
            }
            assertThat(bytes).isBetween(4L << 20, 12L << 20);
        }
    }
}

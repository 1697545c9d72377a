package dev.cardea.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.cardea.StorageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every {@link Store} must do. A store's own test extends this and implements {@link #open}. */
public abstract class StoreContract {
    protected static final byte[] FIRST = {0};
    protected static final byte[] END = {-1, -1, -1, -1, -1, -1, -1, -1, -1};

    private static final byte[] ALPHABET = {0, 1, 127, -128, -1};

    protected Store store;

    /** Opens an empty store, which may keep files in the folder. */
    protected abstract Store open(Path folder);

    @BeforeEach
    void openStore(@TempDir Path folder) {
        store = open(folder);
    }

    @AfterEach
    void closeStore() {
        store.close();
    }

    @Test
    void getAnswersInTheOrderAskedAndTellsEmptyFromMissing() {
        store.write(List.of(put("a", "1"), put("b", ""), put("d", "4")));

        assertThat(store.get(List.of(bytes("d"), bytes("c"), bytes("b"), bytes("a"), bytes("d"))))
                .containsExactly(bytes("4"), null, bytes(""), bytes("1"), bytes("4"));
        assertThat(store.get(List.of())).isEmpty();
    }

    @Test
    void scanIncludesItsLowerBoundAndNotItsUpper() {
        store.write(List.of(put("a", "1"), put("b", "2"), put("bb", "3"), put("c", "4")));

        assertThat(text(store.scan(bytes("b"), bytes("c"), false, 9).rows())).containsExactly("b=2", "bb=3");
        assertThat(text(store.scan(bytes("b"), bytes("c"), true, 9).rows())).containsExactly("bb=3", "b=2");
        assertThat(text(store.scan(bytes(""), bytes("z"), true, 1).rows())).containsExactly("c=4");
        assertThat(text(store.scan(bytes(""), bytes("z"), false, 1).rows())).containsExactly("a=1");
    }

    @Test
    void anEmptyRangeHasNoMore() {
        assertThat(store.scan(FIRST, END, true, 1)).isEqualTo(new Page(List.of(), false));
        store.write(List.of(put("b", "2")));

        for (boolean reverse : List.of(false, true)) {
            for (String range : List.of("ab", "bb", "ca", "cd")) {
                assertThat(store.scan(bytes(range.substring(0, 1)), bytes(range.substring(1)), reverse, 5))
                        .isEqualTo(new Page(List.of(), false));
            }
        }
    }

    @Test
    void keepsLargeKeysAndValues() {
        Random random = new Random(1);
        List<Write> batch = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            byte[] key = new byte[70_000];
            key[key.length - 1] = (byte) i;
            byte[] value = new byte[5_000_000];
            random.nextBytes(value);
            batch.add(new Write(key, value));
        }
        store.write(batch);
        store.sync();

        List<Row> rows = scanAll(store, FIRST, END, false, 10);
        assertThat(rows).hasSize(3);
        for (int i = 0; i < 3; i++) {
            assertThat(Arrays.mismatch(rows.get(i).key(), batch.get(i).key())).isNegative();
            assertThat(Arrays.mismatch(rows.get(i).value(), batch.get(i).value()))
                    .isNegative();
        }
    }

    @Test
    void behavesAsASortedMap() {
        Random random = new Random(20);
        NavigableMap<byte[], byte[]> model = new TreeMap<>(Arrays::compareUnsigned);
        for (int round = 0; round < 300; round++) {
            NavigableMap<byte[], Write> batch = new TreeMap<>(Arrays::compareUnsigned);
            // Mostly deleting for a while empties whole stretches of the key space.
            int deletePercent = round / 50 % 2 == 0 ? 20 : 95;
            for (int i = random.nextInt(100); i > 0; i--) {
                byte[] key = randomKey(random);
                byte[] value = new byte[random.nextInt(40)];
                random.nextBytes(value);
                batch.put(key, new Write(key, random.nextInt(100) < deletePercent ? null : value));
            }
            store.write(List.copyOf(batch.values()));
            batch.forEach((key, write) -> model.compute(key, (k, old) -> write.value()));

            List<byte[]> keys = List.of(randomKey(random), randomKey(random), randomKey(random));
            assertThat(store.get(keys)).containsExactlyElementsOf(Lists.transform(keys, model::get));

            List<byte[]> near = Stream.generate(() -> randomKey(random))
                    .limit(50)
                    .sorted(Arrays::compareUnsigned)
                    .toList();
            assertThat(store.getAhead(near, Store.Batch.STRETCH))
                    .containsExactlyElementsOf(Lists.transform(near, model::get));

            byte[] one = randomKey(random);
            byte[] other = randomKey(random);
            byte[] from = Arrays.compareUnsigned(one, other) < 0 ? one : other;
            byte[] to = from == one ? other : one;
            boolean reverse = random.nextBoolean();
            NavigableMap<byte[], byte[]> range = model.subMap(from, true, to, false);
            List<Row> expected = new ArrayList<>();
            (reverse ? range.descendingMap() : range).forEach((key, value) -> expected.add(new Row(key, value)));
            assertThat(hex(scanAll(store, from, to, reverse, 1 + random.nextInt(60))))
                    .as("round %d", round)
                    .isEqualTo(hex(expected));
        }
    }

    @Test
    void readersSeeEveryUntouchedRowAndEveryFinishedWrite() throws Exception {
        int steady = 40;
        int stride = 20;
        store.write(IntStream.range(0, steady)
                .mapToObj(i -> new Write(Ints.toByteArray(i * stride), Ints.toByteArray(0)))
                .toList());
        AtomicInteger finished = new AtomicInteger();
        AtomicBoolean stop = new AtomicBoolean();
        ExecutorService readers = Executors.newFixedThreadPool(3);
        List<Future<?>> reads = new ArrayList<>();
        for (int reader = 0; reader < 3; reader++) {
            Random random = new Random(reader);
            reads.add(readers.submit(() -> {
                do {
                    int least = finished.get();
                    int limit = 1 + random.nextInt(steady);
                    boolean reverse = random.nextBoolean();
                    List<Integer> seen =
                            scanAll(store, FIRST, Ints.toByteArray(limit * stride - 1), reverse, 7).stream()
                                    .map(row -> Ints.fromByteArray(row.key()))
                                    .toList();
                    assertThat(reverse ? Lists.reverse(seen) : seen).isSorted().doesNotHaveDuplicates();
                    assertThat(seen).allMatch(key -> key < limit * stride - 1);
                    assertThat(seen).filteredOn(key -> key % stride == 0).hasSize(limit);
                    List<byte[]> values = store.getAhead(
                            IntStream.range(0, limit * stride)
                                    .mapToObj(Ints::toByteArray)
                                    .toList(),
                            Store.Batch.STRETCH);
                    assertThat(IntStream.range(0, limit)).allMatch(i -> values.get(i * stride) != null);
                    assertThat(Ints.fromByteArray(
                                    store.get(List.of(Ints.toByteArray(0))).get(0)))
                            .isGreaterThanOrEqualTo(least);
                } while (!stop.get());
            }));
        }
        try {
            for (int round = 1; round <= 60; round++) {
                List<Write> batch = new ArrayList<>(List.of(new Write(Ints.toByteArray(0), Ints.toByteArray(round))));
                for (int key = 1; key < steady * stride; key++) {
                    if (key % stride != 0) {
                        batch.add(new Write(Ints.toByteArray(key), round % 2 == 0 ? null : new byte[20]));
                    }
                }
                store.write(batch);
                finished.set(round);
                store.sync();
            }
        } finally {
            stop.set(true);
            readers.shutdown();
        }
        for (Future<?> read : reads) {
            read.get();
        }
    }

    @Test
    void anInterruptedCallerIsServedAndKeepsItsFlag() {
        Thread.currentThread().interrupt();
        try {
            store.write(List.of(put("a", "1")));
            store.sync();
            assertThat(store.get(List.of(bytes("a")))).containsExactly(bytes("1"));
            assertThat(text(store.scan(FIRST, END, false, 5).rows())).containsExactly("a=1");
            store.close();
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void interruptsAtRandomMomentsDoNoHarm() throws Exception {
        FutureTask<Void> work = new FutureTask<>(() -> {
            for (int i = 0; i < 300; i++) {
                Thread.interrupted();
                byte[] key = Ints.toByteArray(i);
                store.write(List.of(new Write(key, key)));
                store.sync();
                assertThat(store.get(List.of(key))).containsExactly(key);
                assertThat(store.scan(FIRST, END, true, 1).rows().get(0).key()).isEqualTo(key);
            }
            return null;
        });
        Thread worker = new Thread(work);
        worker.start();
        while (!work.isDone()) {
            worker.interrupt();
            LockSupport.parkNanos(20_000);
        }
        work.get();

        assertThat(scanAll(store, FIRST, END, false, 100)).hasSize(300);
    }

    @Test
    void closingUnderReadersFailsThemCleanly() throws Exception {
        store.write(List.of(put("a", "1")));
        CountDownLatch reading = new CountDownLatch(1);
        FutureTask<Void> reader = new FutureTask<>(() -> {
            while (true) {
                assertThat(store.get(List.of(bytes("a")))).containsExactly(bytes("1"));
                reading.countDown();
            }
        });
        new Thread(reader).start();
        reading.await();
        store.close();

        assertThatThrownBy(reader::get)
                .cause()
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("closed");
    }

    @Test
    void aClosedStoreRefusesEverythingButClose() {
        store.close();
        store.close();

        assertThatThrownBy(() -> store.get(List.of(FIRST))).isInstanceOf(StorageException.class);
        assertThatThrownBy(() -> store.scan(FIRST, END, false, 1)).isInstanceOf(StorageException.class);
        assertThatThrownBy(() -> store.write(List.of(put("a", "1")))).isInstanceOf(StorageException.class);
        assertThatThrownBy(store::sync).isInstanceOf(StorageException.class);
    }

    /** Every row of a range, read page by page. */
    public static List<Row> scanAll(Store store, byte[] from, byte[] to, boolean reverse, int pageSize) {
        List<Row> rows = new ArrayList<>();
        while (true) {
            Page page = store.scan(from, to, reverse, pageSize);
            assertThat(page.rows().size()).isLessThanOrEqualTo(pageSize);
            rows.addAll(page.rows());
            if (!page.more()) {
                return rows;
            }
            byte[] last = Iterables.getLast(page.rows()).key();
            if (reverse) {
                to = last;
            } else {
                from = Arrays.copyOf(last, last.length + 1);
            }
        }
    }

    /** Every row, as {@code key=value}. */
    public static List<String> contents(Store store) {
        return text(scanAll(store, FIRST, END, false, 100));
    }

    public static Write put(String key, String value) {
        return new Write(bytes(key), bytes(value));
    }

    public static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    private static List<String> text(List<Row> rows) {
        return rows.stream()
                .map(row -> new String(row.key(), UTF_8) + "=" + new String(row.value(), UTF_8))
                .toList();
    }

    private static List<String> hex(List<Row> rows) {
        HexFormat hex = HexFormat.of();
        return rows.stream()
                .map(row -> hex.formatHex(row.key()) + "=" + hex.formatHex(row.value()))
                .toList();
    }

    private static byte[] randomKey(Random random) {
        byte[] key = new byte[1 + Math.min(3, random.nextInt(12))];
        for (int i = 0; i < key.length; i++) {
            key[i] = ALPHABET[random.nextInt(ALPHABET.length)];
        }
        return key;
    }
}

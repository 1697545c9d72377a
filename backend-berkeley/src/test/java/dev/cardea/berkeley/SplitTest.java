package dev.cardea.berkeley;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Ints;
import com.sleepycat.je.CheckpointConfig;
import com.sleepycat.je.Database;
import com.sleepycat.je.DatabaseConfig;
import com.sleepycat.je.DbInternal;
import com.sleepycat.je.Environment;
import com.sleepycat.je.utilint.TestHookAdapter;
import dev.cardea.store.Row;
import dev.cardea.store.Write;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A reader loses its core between two leaves of JE's tree, while a write splits the leaf that it left and the parent. */
class SplitTest {
    private static final int ROWS = 2000;
    private static final int GAP = 1000;
    private static final int CROSSINGS = 40;

    private Environment environment;
    private Table table;
    private Runnable atNextCrossing = () -> {};
    private int crossings;

    @BeforeEach
    void open(@TempDir Path folder) {
        environment = new Environment(folder.toFile(), Tuning.of(folder, Map.of("je.nodeMaxEntries", "8"), 64 << 20));
        table = new Table(environment);
        // Out of order, so that a leaf is not always known by its first key.
        List<Write> rows =
                IntStream.range(0, ROWS).mapToObj(row -> row(row * GAP)).collect(Collectors.toList());
        Collections.shuffle(rows, new Random(1));
        table.write(rows);
        Thread reader = Thread.currentThread();
        try (Database database =
                environment.openDatabase(null, "cardea", new DatabaseConfig().setUseExistingConfig(true))) {
            DbInternal.getDbImpl(database).getTree().setGetParentINHook(new TestHookAdapter<Void>() {
                @Override
                public void doHook() {
                    if (Thread.currentThread() == reader) {
                        Runnable once = atNextCrossing;
                        atNextCrossing = () -> {};
                        once.run();
                    }
                }
            });
        }
    }

    @AfterEach
    void close() {
        table.close();
        environment.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aScanMissesNoRow(boolean reverse) {
        aroundEachRow(row -> assertScanFindsAllAround(row, reverse));
    }

    private void assertScanFindsAllAround(int row, boolean reverse) {
        List<Row> found = table.scan(key((row - 2) * GAP), key((row + 2) * GAP), reverse, 10_000)
                .rows();
        assertThat(found.stream().map(each -> Ints.fromByteArray(each.key())).filter(key -> key % GAP == 0))
                .containsExactlyInAnyOrder((row - 2) * GAP, (row - 1) * GAP, row * GAP, (row + 1) * GAP);
    }

    @Test
    void aScanGoesOnThoughTheKeyThatJeKnowsItsLeafByHasGone() {
        // A leaf is known by a key in its middle once it has been thinned and filled again.
        table.write(rows(0, ROWS * GAP, GAP / 10));
        table.write(rows(0, ROWS * GAP, GAP / 10).stream()
                .filter(row -> Ints.fromByteArray(row.key()) % (GAP / 2) != GAP / 10)
                .map(row -> new Write(row.key(), null))
                .toList());
        environment.checkpoint(new CheckpointConfig().setForce(true));
        environment.compress();
        table.write(rows(0, ROWS * GAP, GAP / 10));
        environment.checkpoint(new CheckpointConfig().setForce(true));

        aroundEachRow(row -> {
            table.write(rows((row - 4) * GAP + GAP / 10, (row + 4) * GAP, GAP / 2).stream()
                    .map(each -> new Write(each.key(), null))
                    .toList());
            assertScanFindsAllAround(row, false);
        });
    }

    private static List<Write> rows(int from, int to, int step) {
        return IntStream.iterate(from, key -> key < to, key -> key + step)
                .mapToObj(SplitTest::row)
                .toList();
    }

    @Test
    void noNeighbourIsSaidToBeAbsent() {
        aroundEachRow(row -> {
            Trail trail = table.trailOf(List.of(key(row * GAP - 1), key(row * GAP), key((row + 1) * GAP)));
            assertThat(List.of(trail.known(1), trail.known(2))).allMatch(write -> write.value() != null);
        });
    }

    private void aroundEachRow(IntConsumer read) {
        for (int row = 20; row < ROWS - 20 && crossings < CROSSINGS; row++) {
            int middle = row;
            int before = crossings;
            atNextCrossing = () -> {
                crossings++;
                CompletableFuture.runAsync(() -> table.write(IntStream.range((middle - 8) * GAP, (middle + 8) * GAP)
                                .filter(key -> key % 20 == 10)
                                .mapToObj(SplitTest::row)
                                .toList()))
                        .join();
            };
            read.accept(row);
            row += crossings > before ? 20 : 0;
        }
        assertThat(crossings).isEqualTo(CROSSINGS);
    }

    private static Write row(int key) {
        return new Write(key(key), new byte[1]);
    }

    private static byte[] key(int key) {
        return Ints.toByteArray(key);
    }
}

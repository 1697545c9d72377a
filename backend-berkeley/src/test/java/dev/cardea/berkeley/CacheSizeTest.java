package dev.cardea.berkeley;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.cardea.config.Settings;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import dev.cardea.testing.Await;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheSizeTest {
    private static final int OFFER = 500_000;

    @TempDir
    Path folder;

    @Test
    void takesWhatIsOfferedOnlyOnceItsTreeHasOutgrownIt() {
        try (Store store =
                new BerkeleyStoreProvider().open(Settings.of(Map.of("storage.directory", folder.toString())), 0)) {
            long first = store.cacheBytes();
            store.offerCache(OFFER);
            assertThat(store.cacheBytes()).isEqualTo(first);

            for (int batch = 0; batch < 200 && store.cacheBytes() == first; batch++) {
                store.writeOnce(longKeys(batch));
                store.offerCache(OFFER);
            }

            assertThat(store.cacheBytes()).isEqualTo(first + OFFER);
            assertThat(store.get(List.of(longKeys(0).get(7).key()))).containsExactly(new byte[] {1});
        }
    }

    @Test
    void theAtlasMayHaveWhatTheTreeHasGrownBy() {
        try (Store store =
                new BerkeleyStoreProvider().open(Settings.of(Map.of("storage.directory", folder.toString())), 0)) {
            long first = store.cacheBytes();
            for (int batch = 0; batch < 100 && store.cacheBytes() == first; batch++) {
                store.writeOnce(longKeys(batch));
                store.offerCache(OFFER);
            }
            List<Write> rows = Stores.version(1, 2000);
            store.writeOnce(rows);
            assertThat(store.get(Lists.transform(rows, Write::key))).doesNotContainNull();

            store.offerCache(0);
            Await.until("the atlas is drawn", () -> store.cacheBytes() > first + OFFER);
            store.offerCache(0);
            assertThat(store.cacheBytes()).isEqualTo(first + OFFER);
        }
    }

    @Test
    void lendsWhatItHasNoUseForUntilItDoes() {
        try (Store store = Stores.open(folder)) {
            store.offerCache(0);
            assertThat(store.idleCacheBytes()).isBetween(store.cacheBytes() / 2, store.cacheBytes());

            for (int batch = 0; batch < 100; batch++) {
                store.write(longKeys(batch));
                store.offerCache(0);
            }

            assertThat(store.idleCacheBytes()).isZero();
        }
    }

    @Test
    void keepsTheSizeThatTheUserGave() {
        try (Store store = Stores.open(folder, "je.maxMemory", "2000000")) {
            long given = store.cacheBytes();

            for (int batch = 0; batch < 60; batch++) {
                store.writeOnce(longKeys(batch));
                store.offerCache(OFFER);
            }

            assertThat(store.cacheBytes()).isEqualTo(given);
        }
    }

    /** A hundred kilobytes of keys, which the tree holds. */
    private static List<Write> longKeys(int batch) {
        return IntStream.range(100 * batch, 100 * batch + 100)
                .mapToObj(row -> new Write(Arrays.copyOf(Ints.toByteArray(row), 1000), new byte[] {1}))
                .toList();
    }
}

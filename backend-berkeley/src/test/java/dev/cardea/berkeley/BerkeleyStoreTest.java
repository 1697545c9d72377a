package dev.cardea.berkeley;

import static dev.cardea.berkeley.Stores.version;
import static dev.cardea.berkeley.Stores.versionOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.store.ShieldedThread;
import dev.cardea.store.Store;
import dev.cardea.store.StoreContract;
import dev.cardea.store.StoreProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BerkeleyStoreTest extends StoreContract {

    @Override
    protected Store open(Path folder) {
        return Stores.open(folder);
    }

    @Test
    void isFoundByName() {
        assertThat(ServiceLoader.load(StoreProvider.class))
                .extracting(StoreProvider::name)
                .contains("berkeleyje");
    }

    @Test
    void aShieldedThreadRunsItsOwnCallsAndGetsItsInterruptsAfterwards() throws Exception {
        FutureTask<Boolean> work = new FutureTask<>(() -> {
            while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
            }
            for (int i = 0; i < 200; i++) {
                store.write(version(i, 5));
                store.sync();
                assertThat(versionOf(store, 5)).isEqualTo(i);
            }
            return Thread.interrupted();
        });
        Thread thread = new ShieldedThread(work, "test");
        thread.start();
        while (!work.isDone()) {
            thread.interrupt();
            LockSupport.parkNanos(20_000);
        }

        assertThat(work.get()).isTrue();
    }

    @Test
    void aBackupTakenUnderWritesIsOneWholeBatchNoOlderThanTheCall(@TempDir Path backups) throws Exception {
        store.write(version(0, 200));
        AtomicInteger written = new AtomicInteger();
        AtomicBoolean stop = new AtomicBoolean();
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            while (!stop.get() && written.get() < 150) {
                store.write(version(written.get() + 1, 200));
                written.incrementAndGet();
            }
        });
        int[] least = new int[3];
        try {
            for (int i = 0; i < least.length; i++) {
                least[i] = written.get();
                store.backup(backups.resolve("copy" + i));
            }
        } finally {
            stop.set(true);
            writer.get();
        }

        for (int i = 0; i < least.length; i++) {
            try (Store copy = Stores.open(backups.resolve("copy" + i))) {
                assertThat(versionOf(copy, 200)).isGreaterThanOrEqualTo(least[i]);
            }
        }
    }

    @Test
    void aBackupNeverOverwrites(@TempDir Path target) throws IOException {
        Files.writeString(target.resolve("notes.txt"), "mine");
        Map<String, String> before = Stores.fingerprint(target);

        assertThatThrownBy(() -> store.backup(target)).hasMessageContaining("is not empty");
        assertThat(Stores.fingerprint(target)).isEqualTo(before);
    }
}

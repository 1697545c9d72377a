package dev.cardea.berkeley;

import static dev.cardea.berkeley.Stores.logFiles;
import static dev.cardea.berkeley.Stores.open;
import static dev.cardea.berkeley.Stores.version;
import static dev.cardea.berkeley.Stores.versionOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.cardea.StorageException;
import dev.cardea.store.Store;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamageTest {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "closed: {0}")
    @ValueSource(booleans = {true, false})
    void aFlippedByteInTheLastFileIsReportedAndNotCutOff(boolean closed) throws IOException {
        Path damaged = folder.resolve("copy");
        try (Store store = open(folder.resolve("data"))) {
            for (int version = 1; version <= 3; version++) {
                store.write(version(version, 5));
                store.sync();
            }
            if (!closed) {
                Stores.copy(folder.resolve("data"), damaged);
            }
        }
        if (closed) {
            Stores.copy(folder.resolve("data"), damaged);
        }
        Path last = Iterables.getOnlyElement(logFiles(damaged));
        long size = Files.size(last);

        for (long at = size - 1; at >= 0; at -= at < 100 ? 1 : 97) {
            flip(last, at);
            assertDamaged(damaged);
            assertThat(last).hasSize(size);
            flip(last, at);
        }
        try (Store store = open(damaged)) {
            assertThat(versionOf(store, 5)).isEqualTo(3);
        }
    }

    @Test
    void aFlippedByteInAnOlderFileIsReportedWhenItIsRead() throws IOException {
        Path first = writeThreeFiles().get(0);
        flip(first, Files.size(first) / 2);

        assertDamaged(folder);
        assertDamaged(folder);

        Files.delete(folder.resolve("7fffffff.jdb"));
        try (Store store = open(folder)) {
            assertThat(store.scan(new byte[1], new byte[] {-1}, false, 10).rows())
                    .hasSize(10);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aMissingFileIsReported(int file) throws IOException {
        Files.delete(writeThreeFiles().get(file));

        assertDamaged(folder);
    }

    @Test
    void anUnsyncedBatchThatACrashCutShortIsDroppedWhole() throws IOException {
        Path data = folder.resolve("data");
        Path crashed = folder.resolve("crashed");
        try (Store store = open(data)) {
            store.write(version(1, 20));
            store.sync();
            byte[] marker = Files.readAllBytes(data.resolve("cardea.store"));
            store.write(version(2, 20));
            store.sync();
            Stores.copy(data, crashed);
            Files.write(crashed.resolve("cardea.store"), marker);
        }
        Path last = Iterables.getOnlyElement(logFiles(crashed));
        flip(last, Files.size(last) - 5 * Stores.VALUE_BYTES);

        try (Store store = open(crashed)) {
            assertThat(versionOf(store, 20)).isEqualTo(1);
        }
    }

    @Test
    void anEmptiedMarkerGivesUpWhatFollowsTheDamage() throws IOException {
        try (Store store = open(folder)) {
            store.write(version(1, 20));
            store.write(version(2, 20));
        }
        Path last = Iterables.getOnlyElement(logFiles(folder));
        flip(last, Files.size(last) - 10 * Stores.VALUE_BYTES);
        assertDamaged(folder);

        Files.write(folder.resolve("cardea.store"), new byte[0]);
        try (Store store = open(folder)) {
            assertThat(versionOf(store, 20)).isEqualTo(1);
        }
    }

    @Test
    void aDamagedMarkerCostsNoData() throws IOException {
        writeThreeFiles();
        flip(folder.resolve("cardea.store"), 45);

        try (Store store = open(folder)) {
            assertThat(versionOf(store, 500)).isEqualTo(1);
        }
    }

    private List<Path> writeThreeFiles() throws IOException {
        try (Store store = open(folder)) {
            store.write(version(1, 500));
        }
        assertThat(logFiles(folder)).hasSize(3);
        return logFiles(folder);
    }

    private static void assertDamaged(Path data) {
        assertThatThrownBy(() -> {
                    try (Store store = open(data)) {
                        store.scan(new byte[1], new byte[] {-1}, false, 1_000);
                    }
                })
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("is damaged")
                .message()
                .hasLineCount(1);
    }

    private static void flip(Path path, long at) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.seek(at);
            int old = file.read();
            file.seek(at);
            file.write(old ^ 0x10);
        }
    }
}

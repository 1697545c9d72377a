package dev.cardea.berkeley;

import static dev.cardea.berkeley.Stores.fingerprint;
import static dev.cardea.berkeley.Stores.open;
import static dev.cardea.berkeley.Stores.version;
import static dev.cardea.berkeley.Stores.versionOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sleepycat.je.DatabaseConfig;
import com.sleepycat.je.Environment;
import com.sleepycat.je.EnvironmentConfig;
import com.sun.management.UnixOperatingSystemMXBean;
import dev.cardea.ConfigurationException;
import dev.cardea.StorageException;
import dev.cardea.store.Store;
import dev.cardea.testing.Await;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataFolderTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"new/nested", "100%good %t %u"})
    void createsAMissingFolderAndLeavesOnlyWhatItNeeds(String name) throws IOException {
        Path data = folder.resolve(name);
        try (Store store = open(data)) {
            store.write(version(7, 3));
        }

        assertThat(DataFolder.list(data)).containsExactly("00000000.jdb", "cardea.store", "je.lck");
        try (Store store = open(data)) {
            assertThat(versionOf(store, 3)).isEqualTo(7);
        }
    }

    @Test
    void readingChangesNothing() throws IOException {
        try (Store store = open(folder)) {
            store.write(version(1, 500));
        }
        Map<String, String> before = fingerprint(folder);
        try (Store store = open(folder)) {
            assertThat(versionOf(store, 500)).isEqualTo(1);
        }

        assertThat(fingerprint(folder)).isEqualTo(before);
    }

    @Test
    void takesAFolderThatHoldsOnlySearchIndexes() throws IOException {
        Files.createDirectory(folder.resolve("search"));
        open(folder).close();

        assertThat(folder.resolve("cardea.store")).exists();
    }

    @Test
    void refusesAnotherProgramsDatabase() throws IOException {
        EnvironmentConfig config =
                new EnvironmentConfig().setAllowCreate(true).setConfigParam(EnvironmentConfig.FREE_DISK, "0");
        try (Environment other = new Environment(folder.toFile(), config)) {
            other.openDatabase(null, "edgestore", new DatabaseConfig().setAllowCreate(true))
                    .close();
        }

        assertRefused("JanusGraph", "g.io(\"graph.json\").write().iterate()");
    }

    @Test
    void refusesAnyOtherFolderOrFile() throws IOException {
        Path file = Files.writeString(folder.resolve("notes.txt"), "mine");

        assertRefused("is not a Cardea data folder", "notes.txt");
        assertThatThrownBy(() -> open(file)).hasMessage(file + " is a file, not a data folder");
    }

    @Test
    void refusesSettingsHiddenInTheFolder() throws IOException {
        open(folder).close();
        Files.writeString(folder.resolve("je.properties"), "je.log.memOnly=true");

        assertRefused("je.properties", "storage.berkeleyje.ext.*");
    }

    @Test
    void refusesAFolderThatThisProcessHasOpenUnderAnyName(@TempDir Path elsewhere) throws IOException {
        Path link = Files.createSymbolicLink(elsewhere.resolve("link"), folder);
        try (Store store = open(folder)) {
            assertRefused("is in use");
            assertThatThrownBy(() -> open(link)).hasMessageContaining("is in use");
            store.write(version(1, 3));
            assertThat(versionOf(store, 3)).isEqualTo(1);
        }
    }

    @Test
    void refusesAFolderOfAnotherProcessWhichExitsWithoutClosingAndLosesNothing() throws Exception {
        Process other = Stores.launch(Forgetful.class, folder);
        try {
            assertThat(other.inputReader(UTF_8).readLine()).isEqualTo("synced");
            assertRefused("is in use by another process");
            other.getOutputStream().close();
            assertThat(other.waitFor(Await.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                    .isTrue();
            assertThat(other.exitValue()).isZero();
        } finally {
            other.destroyForcibly();
        }

        try (Store store = open(folder)) {
            assertThat(versionOf(store, 50)).isEqualTo(3);
        }
    }

    @Test
    void openingAndClosingLeavesNoThreadOrHandle() {
        UnixOperatingSystemMXBean system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        open(folder).close();
        long handles = system.getOpenFileDescriptorCount();
        Set<Thread> threads = Thread.getAllStackTraces().keySet();

        for (int i = 0; i < 200; i++) {
            try (Store store = open(folder)) {
                store.write(version(i, 2));
            }
        }

        // JE cancels its timers without waiting for them, and the JVM opens files of its own for a moment.
        Await.until(
                "their threads have ended",
                () -> threads.containsAll(Thread.getAllStackTraces().keySet()));
        Await.until("their files are closed", () -> system.getOpenFileDescriptorCount() <= handles);
    }

    @Test
    void passesParametersOnWithDashesAsDots() {
        try (Store store = open(folder, "je-maxMemory", "9000000")) {
            assertThat(store.cacheBytes()).isEqualTo(9_000_000 + Tuning.heldBackBytes(16 << 20));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "je.log.memOnly,      true,    guarantees depend on it",
        "je-txn-durability,   no_sync, guarantees depend on it",
        "je.log.checksumRead, false,   guarantees depend on it",
        "je.nonsense,         1,       je.nonsense",
        "je.freeDisk,         lots,    cannot be 'lots'"
    })
    void refusesAParameterBeforeTouchingTheFolder(String name, String value, String reason) {
        assertThatThrownBy(() -> open(folder, name, value))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageStartingWith("storage.berkeleyje.ext." + name)
                .hasMessageContaining(reason);
        assertThat(folder).isEmptyDirectory();
    }

    private void assertRefused(String... words) throws IOException {
        Map<String, String> before = fingerprint(folder);
        assertThatThrownBy(() -> open(folder))
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll(words)
                .message()
                .hasLineCount(1);
        assertThat(fingerprint(folder)).isEqualTo(before);
    }

    /** Writes, waits for its input to end, and returns with the store open. */
    static final class Forgetful {
        public static void main(String[] args) throws IOException {
            Store store = open(Path.of(args[0]));
            store.write(version(3, 50));
            store.sync();
            System.out.println("synced");
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }
}

package dev.cardea.berkeley;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.primitives.Ints;
import dev.cardea.config.Settings;
import dev.cardea.store.Row;
import dev.cardea.store.Store;
import dev.cardea.store.StoreContract;
import dev.cardea.store.Write;
import dev.cardea.testing.Await;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What the tests of this module share. */
final class Stores {
    static final int VALUE_BYTES = 1_000;

    private Stores() {}

    /** Opens a store with pairs of JE parameter and value. */
    static Store open(Path folder, String... parameters) {
        Map<String, String> settings = new HashMap<>(Map.of("storage.directory", folder.toString()));
        for (int i = 0; i < parameters.length; i += 2) {
            settings.put("storage.berkeleyje.ext." + parameters[i], parameters[i + 1]);
        }
        return new BerkeleyStoreProvider().open(Settings.of(settings), 16 << 20);
    }

    /** A batch that sets each of the first rows to a value that tells the version. */
    static List<Write> version(int version, int rows) {
        byte[] value = Arrays.copyOf(Ints.toByteArray(version), VALUE_BYTES);
        return IntStream.range(0, rows)
                .mapToObj(row -> new Write(Ints.toByteArray(row), value))
                .toList();
    }

    /** The version that all of the store's rows, exactly so many, must be at. */
    static int versionOf(Store store, int rows) {
        List<Row> found = StoreContract.scanAll(store, new byte[1], new byte[] {-1}, false, 1_000);
        assertThat(found.size()).isEqualTo(rows);
        int version = Ints.fromByteArray(found.get(0).value());
        byte[] value = version(version, 1).get(0).value();
        for (int row = 0; row < rows; row++) {
            assertThat(Ints.fromByteArray(found.get(row).key())).isEqualTo(row);
            assertThat(Arrays.mismatch(found.get(row).value(), value)).isNegative();
        }
        return version;
    }

    static List<Path> logFiles(Path folder) throws IOException {
        return DataFolder.list(folder).stream()
                .filter(name -> name.endsWith(".jdb"))
                .map(folder::resolve)
                .toList();
    }

    static long logBytes(Path folder) throws IOException {
        return logFiles(folder).stream()
                .mapToLong(file -> file.toFile().length())
                .sum();
    }

    /** Each file's name, time and contents. */
    static Map<String, String> fingerprint(Path folder) throws IOException {
        Map<String, String> files = new TreeMap<>();
        for (String name : DataFolder.list(folder)) {
            Path file = folder.resolve(name);
            files.put(name, Files.getLastModifiedTime(file) + " " + Arrays.hashCode(Files.readAllBytes(file)));
        }
        return files;
    }

    static Process launch(Class<?> main, Path folder) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = System.getProperty("java.class.path");
        return new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-cp",
                        classPath,
                        main.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /** What a crash would leave. The janitor of an open store may be at work, and then it starts again. */
    static void copy(Path from, Path to) {
        Await.until("the folder holds still while it is copied", () -> {
            MoreFiles.deleteDirectoryContents(Files.createDirectories(to), RecursiveDeleteOption.ALLOW_INSECURE);
            try {
                Map<String, String> before = fingerprint(from);
                for (String name : before.keySet()) {
                    Files.copy(from.resolve(name), to.resolve(name));
                }
                return fingerprint(from).equals(before);
            } catch (NoSuchFileException cleanedAway) {
                return false;
            }
        });
    }
}

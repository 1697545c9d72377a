package dev.cardea.lucene;

import static dev.cardea.search.SearchSamples.ALL;
import static dev.cardea.search.SearchSamples.FIELDS;
import static dev.cardea.search.SearchSamples.TEXT;
import static dev.cardea.search.SearchSamples.document;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.cardea.config.Settings;
import dev.cardea.search.IndexLostException;
import dev.cardea.search.ScoredHit;
import dev.cardea.search.SearchIndex;
import dev.cardea.search.SearchProvider;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LuceneFolderTest {
    @TempDir
    Path folder;

    @Test
    void reopeningKeepsTheCheckpointAndNothingLater() {
        try (SearchIndex index = checkpointed()) {
            add(index, 3);
            assertThat(ids(index)).containsExactly(1, 2, 3);
        }

        try (SearchIndex index = index()) {
            assertThat(ids(index)).containsExactly(1, 2);
            assertThat(index.watermark()).hasValue(9);
            add(index, 4);
            assertThat(ids(index)).containsExactly(1, 2, 4);
        }
    }

    @Test
    void aFlippedByteOrALostFileLeavesNoWatermark() throws IOException {
        checkpointed().close();
        List<Path> files = new ArrayList<>(MoreFiles.listFiles(folder.resolve("books")));
        files.removeIf(file -> file.endsWith("write.lock"));
        assertThat(files).hasSizeGreaterThan(2);

        for (Path file : files) {
            byte[] sound = Files.readAllBytes(file);
            for (int at = 0; at < sound.length; at += 23) {
                byte[] damaged = sound.clone();
                damaged[at] ^= 0x10;
                Files.write(file, damaged);
                assertLost(file + " at " + at);
            }
            Files.write(file, Arrays.copyOf(sound, sound.length / 2));
            assertLost(file + " cut short");
            Files.delete(file);
            assertLost(file + " deleted");
            Files.write(file, sound);
        }
        try (SearchIndex index = index()) {
            assertThat(index.watermark()).hasValue(9);
        }
    }

    @Test
    void aFolderDeletedInUseIsLostUntilItIsCreatedAgain() throws IOException {
        try (SearchIndex index = checkpointed()) {
            MoreFiles.deleteRecursively(folder.resolve("books"), RecursiveDeleteOption.ALLOW_INSECURE);

            assertThatThrownBy(() -> add(index, 3)).isInstanceOf(IndexLostException.class);
            assertThatThrownBy(() -> index.checkpoint(10)).isInstanceOf(IndexLostException.class);
            assertThatThrownBy(() -> ids(index)).isInstanceOf(IndexLostException.class);
            assertThat(index.watermark()).isEmpty();
            assertThat(folder).isEmptyDirectory();

            index.create();
            add(index, 5);
            assertThat(ids(index)).containsExactly(5);
        }
    }

    @Test
    void usesOnlyItsOwnSubFolderOfTheGivenDirectory() throws IOException {
        Path neighbour = Files.writeString(folder.resolve("segments_1"), "not ours");
        Settings settings = Settings.of(Map.of("directory", folder.toString()));
        try (SearchIndex index =
                new LuceneProvider().open(settings, folder.resolve("unused")).index("books", FIELDS)) {
            index.create();
            assertThat(MoreFiles.listFiles(folder)).containsExactlyInAnyOrder(neighbour, folder.resolve("books"));
            index.drop();
        }

        assertThat(MoreFiles.listFiles(folder)).containsExactly(neighbour);
        assertThat(neighbour).hasContent("not ours");
    }

    @Test
    void aGraphInMemoryLeavesNoFileWhateverTheSettings() {
        Settings settings = Settings.of(Map.of("directory", folder.toString()));
        try (SearchIndex index = new LuceneProvider().open(settings, null).index("books", FIELDS)) {
            index.create();
            add(index, 1);
            index.checkpoint(4);

            assertThat(index.watermark()).hasValue(4);
            assertThat(index.rank("WORD", List.of(), 5))
                    .extracting(ScoredHit::id)
                    .containsExactly(1L);
            assertThat(folder).isEmptyDirectory();
        }
    }

    @Test
    void refusesARawQueryThatIsNestedWithoutEnd() {
        try (SearchIndex index = checkpointed()) {
            assertThatThrownBy(() -> index.rank("(".repeat(100_000), List.of(), 1))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("nested too deeply");
            assertThat(ids(index)).containsExactly(1, 2);
        }
    }

    @Test
    void opensWithoutLoadingLucene() throws Exception {
        URL ownClasses =
                LuceneProvider.class.getProtectionDomain().getCodeSource().getLocation();
        ClassLoader withoutLucene = new ClassLoader(getClass().getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (name.contains(".lucene.")) {
                    throw new ClassNotFoundException(name);
                }
                return super.loadClass(name, resolve);
            }
        };
        try (URLClassLoader loader = new URLClassLoader(new URL[] {ownClasses}, withoutLucene)) {
            SearchProvider provider =
                    ServiceLoader.load(SearchProvider.class, loader).findFirst().orElseThrow();
            provider.open(Settings.of(Map.of()), folder).close();

            assertThat(provider.names()).containsExactly("lucene");
            assertThat(provider.getClass().getClassLoader()).isSameAs(loader);
        }
    }

    private void assertLost(String why) {
        try (SearchIndex index = index()) {
            assertThat(index.watermark()).as(why).isEmpty();
            assertThatThrownBy(() -> ids(index)).isInstanceOf(IndexLostException.class);
        }
    }

    private SearchIndex index() {
        return new LuceneProvider().open(Settings.of(Map.of()), folder).index("books", FIELDS);
    }

    private SearchIndex checkpointed() {
        SearchIndex index = index();
        index.create();
        add(index, 1, 2);
        index.checkpoint(9);
        return index;
    }

    private static void add(SearchIndex index, long... ids) {
        index.write(
                Arrays.stream(ids).mapToObj(id -> document(id, TEXT, "word")).toList(), new long[0], 1);
        index.refresh();
    }

    private static long[] ids(SearchIndex index) {
        return index.search(ALL, null, null, 10).ids();
    }
}

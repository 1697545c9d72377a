package dev.cardea.faults;

import static dev.cardea.differential.TestGraphs.engineOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.CardeaGraph;
import dev.cardea.layout.Identity;
import dev.cardea.layout.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Graphs that share a search backend or a heap. */
class NeighboursTest {
    @TempDir
    Path scratch;

    @Test
    void aFolderPutBackFromACopyIsANewIncarnationAndOneThatIsOpenedAgainIsNot() throws IOException {
        Path folder = scratch.resolve("graph");
        String first = incarnationAfterAWrite(folder);
        assertThat(incarnationAfterAWrite(folder)).isEqualTo(first);
        assertThat(incarnationAfterAWrite(folder)).isEqualTo(first);

        Graphs.copyFolder(folder, scratch.resolve("copy"));
        Graphs.deleteFolder(folder);
        Files.move(scratch.resolve("copy"), folder);

        assertThat(incarnationAfterAWrite(folder)).isNotEqualTo(first);
    }

    @Test
    void graphsShareTheDefaultCacheButNotOneThatIsSet() {
        Map<String, String> inMemory = Map.of("storage.backend", "inmemory");
        try (CardeaGraph first = Graphs.open(inMemory);
                CardeaGraph sized = Graphs.open(Graphs.with(inMemory, Map.of("cache.db-cache-size", "5000000")))) {
            long before = cacheOf(first);
            try (CardeaGraph second = Graphs.open(inMemory)) {
                assertThat(cacheOf(second)).isEqualTo(cacheOf(first)).isLessThan(before);
                assertThat(cacheOf(first) + cacheOf(second))
                        .isLessThanOrEqualTo((long) (0.4 * Runtime.getRuntime().maxMemory()));
                assertThat(cacheOf(sized)).isEqualTo(5_000_000);
            }
            assertThat(cacheOf(first)).isEqualTo(before);
        }
    }

    private static long cacheOf(CardeaGraph graph) {
        return engineOf(graph).timeline().cacheBudget();
    }

    private static String incarnationAfterAWrite(Path folder) {
        try (CardeaGraph graph =
                Graphs.open(Graphs.with(Graphs.onDisk(folder), Map.of("index.search.backend", "lucene")))) {
            Graphs.write(graph, g -> g.addV().iterate());
            return Identity.decode(
                            engineOf(graph).store().get(List.of(Keys.IDENTITY)).get(0))
                    .incarnation();
        }
    }
}

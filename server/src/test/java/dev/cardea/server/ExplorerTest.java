package dev.cardea.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.example.GraphOfTheGods;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The explorer in Chromium. The steps are in {@code explorer.js}, which also takes the manual's picture. */
class ExplorerTest {
    @Test
    void worksInChromium(@TempDir Path scratch) throws Exception {
        CardeaGraph graph = CardeaFactory.open("inmemory");
        GraphOfTheGods.load(graph);
        try (RunningServer running = new RunningServer(graph)) {
            Programs.run(
                    scratch,
                    Programs.node(),
                    Programs.JAVASCRIPT.resolve("explorer.js").toString(),
                    Programs.find("chromium"),
                    running.server.page().toString(),
                    Programs.MODULE.resolve("target/explorer.png").toString());

            assertThat(running.stored("many")).isEqualTo(1_200);
            running.awaitMetric("cardea_requests_in_progress", 0);
        }
    }
}

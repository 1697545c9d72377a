package dev.cardea.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Posting;
import dev.cardea.layout.Slots;
import dev.cardea.structure.StandardGraph;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** {@code backup}, {@code restore} and {@code check}. */
class MaintenanceCommandsTest extends CommandTestBase {

    @Test
    void aBackupIsCheckedAndRestoredButNeverOverAGraph() {
        Path graph = smallGraph();
        Path backup = folder.resolve("monday");
        Path again = folder.resolve("again");

        cardea("backup", graph, backup).answer();
        cardea("query", graph, "g.V().drop()").answer();

        assertThat(cardea("check", backup).answer()).startsWith("OK");
        assertThat(cardea("backup", graph, backup).failure()).contains("is not empty");
        assertThat(cardea("restore", backup, graph).failure()).contains("overwrites nothing");
        assertThat(cardea("query", backup, "g.V()").failure()).contains("cardea restore");
        assertThat(cardea("restore", backup, again).err()).contains("Restored 2 vertices and 1 edge to");
        assertThat(cardea("query", again, "g.V().out().values('name')").answer())
                .isEqualTo("Zoë\n");
    }

    @Test
    void aFolderInUseOrMissingIsRefused() {
        Path graph = smallGraph();
        Path backup = folder.resolve("monday");

        try (CardeaGraph unused = CardeaFactory.open(graph.toString())) {
            assertThat(cardea("backup", graph, backup).failure()).contains("in use");
            assertThat(cardea("check", graph).failure()).contains("in use");
        }
        assertThat(cardea("check", backup).failure()).contains("There is no graph");
        assertThat(cardea("restore", backup, folder.resolve("again")).failure()).contains("is not a finished backup");
        assertThat(backup).doesNotExist();
    }

    @Test
    void checkFailsOnAProblemUntilItIsRepaired() {
        Path graph = smallGraph();
        try (StandardGraph open = (StandardGraph) CardeaFactory.open(graph.toString())) {
            open.engine()
                    .committer()
                    .exclusively(draft -> draft.patch(Slots.LOCATOR, new Posting(Fields.EMPTY, 1, 0, null)));
        }
        String problem = "The locator of edges lacks an entry: edge number 1\n";

        Outcome damaged = cardea("check", graph);

        assertThat(damaged.status()).isEqualTo(1);
        assertThat(damaged.out()).isEqualTo("Problem: " + problem);
        assertThat(cardea("check", graph, "--repair").answer())
                .isEqualTo("Repaired: " + problem + "OK: 2 vertices and 1 edge\n");
        assertThat(cardea("check", graph).answer()).isEqualTo("OK: 2 vertices and 1 edge\n");
    }
}

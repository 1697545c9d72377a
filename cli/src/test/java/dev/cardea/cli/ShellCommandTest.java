package dev.cardea.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ShellCommandTest extends CommandTestBase {
    @Test
    void aScriptHasVariablesSeveralLinesAndTransactions() {
        Path graph = smallGraph();

        Outcome outcome = withInput("""
                who = 'ann'
                g.V().has('name',
                          who)
                     .out('knows').values('age')
                g.addV('kept').iterate()
                :commit
                g.addV('undone').iterate()
                :rollback
                g.addV('kept').iterate(); g.tx().commit()
                :format csv
                g.V(1).valueMap('name')
                g.addV('forgotten').iterate()
                :quit
                :commit
                """, "shell", graph);

        assertThat(outcome.answer()).containsSubsequence("\n4\n", "name\nann\n");
        assertThat(outcome.err())
                .containsSubsequence("Committed.", "Rolled back.", "Rolled back the writes that were not committed");
        assertThat(cardea("query", graph, "g.V().label().order()").answer()).isEqualTo("kept\nkept\nperson\nperson\n");
    }

    @Test
    void aScriptStopsAtItsFirstFailure() {
        Path graph = smallGraph();

        assertThat(withInput("g.addV().iterate()\n:comit\n:commit\n", "shell", graph)
                        .failure())
                .contains("from line 2: There is no command :comit");

        assertThat(cardea("query", graph, "g.V().count()").answer()).isEqualTo("2\n");
    }

    @Test
    void itSaysWhenItCreatesAGraph() {
        Path graph = folder.resolve("mistyped");

        assertThat(cardea("shell", graph).err()).isEqualTo("Created the empty graph " + graph + "\n");
        assertThat(cardea("shell", graph).err()).isEmpty();
        assertThat(cardea("shell", "inmemory").err()).isEmpty();
    }

    @Test
    void schemaProfileAndHelp() {
        assertThat(withInput(":schema\n:profile g.V().out(\n'knows')\nhelp\n", "shell", smallGraph())
                        .answer())
                .containsSubsequence("person", "since", "Traversal Metrics", ":rollback");
    }
}

package dev.cardea.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class MainTest extends CommandTestBase {
    @Test
    void helpListsTheCommandsAndEachHasItsOwn() {
        assertThat(cardea("--help").answer())
                .isEqualTo(cardea().answer())
                .contains("demo", "import", "query", "shell", "schema", "export");
        assertThat(cardea("import", "--help").answer())
                .isEqualTo(cardea("help", "import").answer())
                .contains("Usage: cardea import", "--skip-bad", "--date-order");
        assertThat(cardea("--version").answer()).matches("cardea \\d+\\.\\d+\\.\\d+\\S*\n");
    }

    @Test
    void misuseIsOneLineWithStatusTwo() {
        assertThat(cardea("qurey").failure()).contains("no command 'qurey'");
        assertThat(cardea("query", "g").failure()).contains("GREMLIN", "see cardea query --help");
        assertThat(cardea("query", "g", "g.V()", "--format", "xml").failure()).contains("--format", "xml");
        assertThat(cardea("export", "ws://ann:secret@host", "g.json").failure())
                .contains("not a server")
                .doesNotContain("secret");
        assertThat(cardea("import", "g").status()).isEqualTo(2);
    }

    @Test
    void theDemoShowsAnswersAndIndexes() {
        assertThat(cardea("demo").answer())
                .containsSubsequence(
                        "g.V().has('name','saturn').path()",
                        "path[v[",
                        "(index: name)",
                        "hercules",
                        "g.V().group().by(T.label)",
                        "titan=[v[")
                .containsSubsequence(
                        "inside(",
                        "pluto",
                        "neptune",
                        "(index: vertices)",
                        "textContains",
                        "loves waves",
                        "(index: edges)",
                        "geoWithin",
                        "hydra",
                        "(index: edges)")
                .doesNotContain("cerberus");
    }

    @Test
    void aGraphThatCannotBeOpenedIsNamedAndNothingIsCreated() {
        Path settings = file("graph.properties", "storage.backend=oracle\nstorage.directory=db\n");
        Path people = file("people.csv", PEOPLE);

        assertThat(cardea("import", settings, people).failure()).contains("'oracle'", "berkeleyje");
        assertThat(cardea("query", folder.resolve("none.properties"), "g.V()").failure())
                .contains("none.properties");
        assertThat(cardea("query", folder.resolve("none"), "g.V()").failure()).contains("There is no graph");
        assertThat(cardea("export", folder.resolve("none"), folder.resolve("g.json"))
                        .failure())
                .contains("There is no graph");
        assertThat(cardea("schema", folder.resolve("none")).failure()).contains("There is no graph");
        assertThat(cardea("import", folder, people).failure()).contains(folder.toString());

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("graph.properties", "people.csv");
    }

    @Test
    void aSchemaIsAppliedShownAndExported() {
        Path graph = smallGraph();
        Path schema = file("schema.json", """
                {"compositeIndexes": [{"name": "byName", "typeClass": "org.apache.tinkerpop.gremlin.structure.Vertex",
                                       "unique": true, "keys": [{"propertyKey": "name"}]}]}
                """);

        assertThat(cardea("schema", graph, "--apply", schema).answer()).contains("byName", "ENABLED");

        assertThat(cardea("query", graph, "g.V().has('name','ann').profile()").answer())
                .contains("byName");
        assertThat(cardea("query", graph, "g.addV().property('name','ann')").failure())
                .contains("byName");
        assertThat(cardea("export", graph, folder.resolve("out.csv")).err())
                .contains("2 vertices and 1 edge", "out-edges.csv", "out.schema.json");
        assertThat(folder.resolve("out.schema.json"))
                .hasContent(cardea("schema", graph, "--json").answer());

        Path copy = folder.resolve("copy");
        cardea("schema", copy, "--apply", folder.resolve("out.schema.json")).answer();
        cardea("import", copy, folder.resolve("out.csv")).answer();
        assertThat(cardea("query", copy, "g.V().has('name','ann').out().values('name')")
                        .answer())
                .isEqualTo("Zoë\n");
    }

    @Test
    void aBadSchemaCreatesNoGraph() {
        assertThat(cardea("schema", folder.resolve("new"), "--apply", file("s.json", "{\"propertyKeys\": ["))
                        .failure())
                .contains("line 1");
        assertThat(folder.resolve("new")).doesNotExist();
    }
}

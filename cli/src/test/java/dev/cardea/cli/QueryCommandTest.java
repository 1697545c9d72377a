package dev.cardea.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.cli.console.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueryCommandTest extends CommandTestBase {
    private static final String SETUP =
            "g.addV('person').property(id,1).property('name','=ann').property('age',30).as('a')"
                    + ".addV('cat').property(id,9007199254740993L).property('name','迟\\u001b\\n').property(list,'toy','x').property(list,'toy','y')"
                    + ".addE('likes').from('a').property(id,7).property('at',datetime('2020-01-02T00:00:00Z')).iterate(); ";

    private static String ask(String gremlin, String format) {
        return cardea("query", "inmemory", SETUP + gremlin, "--format", format).answer();
    }

    @Test
    void onlyAQueryThatSucceedsIsCommitted() {
        Path graph = smallGraph();

        assertThat(cardea("query", graph, "g.addV('a').iterate(); g.V().hasLable('a')")
                        .failure())
                .contains("hasLable");
        assertThat(cardea("query", graph, "g.addV('b').iterate(); g.V().fail('stop here')")
                        .failure())
                .contains("stop here");
        assertThat(cardea("query", graph, "g.addV('c').iterate(); g.V(99).next()")
                        .failure())
                .contains("no result");
        assertThat(withInput("g.addV('d')\n  .label()", "query", graph, "-").answer())
                .isEqualTo("d\n");

        assertThat(cardea("query", graph, "g.V().label().order()").answer()).isEqualTo("d\nperson\nperson\n");
    }

    @Test
    void aReaderThatLeavesEndsTheQueryQuietlyAndUncommitted() {
        Path graph = smallGraph();
        StringWriter err = new StringWriter();
        OutputStream closed = new OutputStream() {
            @Override
            public void write(int next) throws IOException {
                throw new IOException("Broken pipe");
            }
        };
        Console console = new Console(
                InputStream.nullInputStream(),
                new OutputStreamWriter(closed, UTF_8),
                new PrintWriter(err),
                false,
                false);

        assertThat(Main.run(console, "query", graph.toString(), "g.addV()")).isEqualTo(141);

        assertThat(err.toString()).isEmpty();
        assertThat(cardea("query", graph, "g.V().count()").answer()).isEqualTo("2\n");
    }

    @Test
    void linesAreToString() {
        assertThat(ask("g.V(1).union(identity(), values('name'), valueMap('age'), constant(null))", "lines"))
                .isEqualTo("v[1]\n=ann\n{age=[30]}\nnull\n");
    }

    @Test
    void aTableAlignsColumnsAndShowsControlCharacters() {
        assertThat(ask("g.V().order().by(id)", "table")).isEqualTo("""
                id                label   name        age  toy
                ----------------  ------  ----------  ---  ------
                               1  person  =ann         30
                9007199254740993  cat     迟\\u001b\\n       [x, y]
                """);
        assertThat(ask("g.V().count()", "table")).isEqualTo("2\n");
    }

    @Test
    void aPlanKeepsItsLinesInATable() {
        assertThat(ask("g.V().explain()", "table"))
                .startsWith("Traversal Explanation\n===")
                .isEqualTo(ask("g.V().explain()", "lines"));
        assertThat(ask("g.V().hasLabel('cat').values('name')", "table")).isEqualTo("迟\\u001b\n\n");
    }

    @Test
    void textThatIsNotUtf8IsRefused() {
        byte[] latin = "g.inject('Zoë')".getBytes(StandardCharsets.ISO_8859_1);

        assertThat(withInput(latin, "query", "inmemory", "-").failure()).contains("not UTF-8");
        assertThat(withInput(latin, "shell", "inmemory").failure()).contains("not UTF-8");
    }

    @Test
    void aJavaDateKeepsItsMillisecondsInEveryFormatButLines() {
        Path graph = folder.resolve("graph");
        cardea("import", graph, file("dates.csv", "~id,at:javadate\n1,2023-11-14T22:13:20.123Z\n"))
                .answer();

        for (String format : List.of("table", "json", "csv")) {
            assertThat(cardea("query", graph, "g.V().valueMap()", "--format", format)
                            .answer())
                    .contains("2023-11-14T22:13:20.123Z");
        }
    }

    @Test
    void jsonIsOnePlainArray() {
        assertThat(ask(
                                "g.V(1).union(identity(), outE(), outE().path().by(label), groupCount().by('age'), constant(NaN), constant(null))",
                                "json")
                        .lines())
                .containsExactlyInAnyOrder(
                        "[",
                        "{\"id\":1,\"label\":\"person\",\"properties\":{\"name\":[\"=ann\"],\"age\":[30]}},",
                        "{\"id\":7,\"label\":\"likes\",\"from\":1,\"to\":9007199254740993,\"properties\":{\"at\":\"2020-01-02T00:00Z\"}},",
                        "[\"person\",\"likes\"],",
                        "{\"30\":1},",
                        "\"NaN\",",
                        "null",
                        "]");
        assertThat(ask("g.V(5)", "json")).isEqualTo("[]\n");
    }

    @Test
    void csvKeepsFormulasAsTextAndAnImportRestoresThem() {
        String csv = ask("g.V(1).project('id','name','less').by(id).by('name').by(constant(-5))", "csv");
        assertThat(csv).isEqualTo("id,name,less\n1,'=ann,-5\n");

        Path graph = folder.resolve("graph");
        cardea("import", graph, file("again.csv", csv)).answer();

        assertThat(cardea("query", graph, "g.V().has('less',-5).values('name')").answer())
                .isEqualTo("=ann\n");
    }
}

package dev.cardea.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ImportCommandTest extends CommandTestBase {
    @Test
    void itCreatesTheFolderAndReportsOnStandardError() {
        Path graph = folder.resolve("a/b");

        Outcome outcome = cardea("import", graph, file("knows.csv", KNOWS), file("people.csv", PEOPLE));

        assertThat(outcome).isEqualTo(new Outcome(0, "", "Imported 2 vertices and 1 edge into " + graph + "\n"));
        assertThat(cardea("query", graph, "g.V(1).out('knows').values('name')").answer())
                .isEqualTo("Zoë\n");
    }

    @Test
    void aFailureLeavesTheDiskAsItWas() throws IOException {
        Path graph = smallGraph();
        Path bad = file("bad.csv", "~id,age:int\n5,1\n6,old\n");
        Path empty = Files.createDirectory(folder.resolve("empty"));
        Path settings = file("g.properties", "storage.backend=berkeleyje\nstorage.directory=new/db\n");

        for (Path target : List.of(graph, empty, settings, folder.resolve("new/deep"))) {
            assertThat(cardea("import", target, bad).failure())
                    .endsWith("bad.csv, line 3, column age:int: 'old' is not an int\n");
        }
        assertThat(cardea("import", folder.resolve("new"), folder.resolve("none.csv"))
                        .failure())
                .contains("There is no file", "none.csv");

        assertThat(folder.resolve("new")).doesNotExist();
        assertThat(empty).isEmptyDirectory();
        assertThat(cardea("query", graph, "g.V().count()").answer()).isEqualTo("2\n");
    }

    @Test
    void flagsReachTheReader() throws IOException {
        Path graph = folder.resolve("graph");
        Path towns = Files.writeString(
                folder.resolve("t.csv"),
                "x#y#z#u#v#w\ncode#zip#area#since#tags#pop\nKö#123#1,250#03/04/2020#a/b#?\n#1#1#1/1/2020#c#1\n",
                StandardCharsets.ISO_8859_1);
        Path roads = file("r.csv", "\nid#a#b\n1#X#Y\n1#Y#X\n");
        Path rejected = folder.resolve("rejected.csv");

        Outcome outcome = cardea(
                "import",
                graph,
                towns,
                roads,
                "--id",
                "code",
                "--from",
                "a",
                "--to",
                "b",
                "--vertex-label",
                "town",
                "--edge-label",
                "road",
                "--type",
                "zip=string",
                "--type",
                "tags=string[]",
                "--list-separator",
                "/",
                "--null",
                "?",
                "--encoding",
                "latin1",
                "--delimiter",
                "#",
                "--decimal-mark",
                ",",
                "--date-order",
                "mdy",
                "--skip-lines",
                "1",
                "--create-vertices",
                "--generate-edge-ids",
                "--rejected",
                rejected);

        assertThat(outcome.err())
                .contains(
                        "area:double, since:date",
                        "Imported 3 vertices and 2 edges",
                        "Skipped 1 bad row, listed in " + rejected);
        assertThat(cardea("query", graph, "g.V().has('town','zip','123').values(); ")
                        .answer()
                        .lines())
                .containsExactlyInAnyOrder("Kö", "123", "1.25", "2020-03-04T00:00Z", "a", "b");
        assertThat(cardea("query", graph, "g.E().hasLabel('road').count()").answer())
                .isEqualTo("2\n");
    }

    @Test
    void aBadFlagIsNamed() {
        Path people = file("people.csv", PEOPLE);

        assertThat(cardea("import", "inmemory", people, "--encoding", "klingon").failure())
                .contains("no encoding 'klingon'");
        assertThat(cardea("import", "inmemory", people, "--type", "age=number").failure())
                .contains("no type 'number'");
        assertThat(cardea("import", "inmemory", people, "--delimiter", "ab").failure())
                .contains("--delimiter");
    }
}

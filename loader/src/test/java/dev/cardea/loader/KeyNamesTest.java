package dev.cardea.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.loader.csv.CsvOptions;
import java.nio.file.Path;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyNamesTest extends LoaderTestBase {
    @ParameterizedTest
    @ValueSource(
            strings = {"ID,FIRSTNAME", "id,firstname", "~ID,FIRSTNAME:STRING", "~id,Firstname", ":id,firstname:string"})
    void aHeaderInAnotherCaseFillsTheKeyThatTheGraphHas(String header) {
        graph.addVertex(T.id, 1, "firstName", "ann");
        graph.tx().commit();

        ImportReport report = load(file("t.csv", header + "\n2,bob\n"));

        assertThat(g.V().values("firstName").toList()).containsExactly("ann", "bob");
        assertThat(report.notes()).anyMatch(note -> note.endsWith("fills the key 'firstName'"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void filesThatDifferInCaseFillOneKeyInEitherOrder(boolean reversed) {
        Path lower = file("a.csv", "id,name\n1,ann\n");
        Path upper = file("b.csv", "Id,Name\n2,bob\n");

        load(reversed ? upper : lower, reversed ? lower : upper);

        assertThat(g.V().values("name").toList()).containsExactlyInAnyOrder("ann", "bob");
    }

    @Test
    void capitalsThatNothingSettlesAreKeptAndTheFlagIsNamed() {
        Path file = file("t.csv", "~ID,TITLE:STRING\n1,ann\n");

        assertThat(load(file).notes())
                .containsExactly(
                        file
                                + ": keys keep the header's capitals, as in 'TITLE', and queries must match them; --lower-case-keys drops them");
        assertThat(load(new CsvOptions().lowerCaseKeys(), file("t.csv", "~ID,TITLE:STRING\n2,bob\n"))
                        .notes())
                .isEmpty();
        assertThat(values(1, "TITLE")).containsExactly("ann");
        assertThat(values(2, "title")).containsExactly("bob");
    }

    @Test
    void keysThatDifferOnlyInCaseStayApartInOneHeaderAndThroughAnExport() {
        load(file("t.csv", "id,x,X\n1,a,b\n"));
        g.V(1).as("v")
                .addE("e")
                .to("v")
                .property("NAME", "c")
                .outV()
                .property("name", "d")
                .iterate();
        graph.tx().commit();
        Exporter.from(graph).run(folder.resolve("g.csv"));

        try (CardeaGraph copy = CardeaFactory.open("inmemory")) {
            Importer.into(copy).run(folder.resolve("g.csv"));
            assertThat(copy.traversal().V(1).next().keys()).containsExactlyInAnyOrder("x", "X", "name");
            assertThat(copy.traversal().E().next().keys()).containsExactly("NAME");
        }
    }

    @Test
    void neo4jMarkersAreReadInLowerCaseUnlessTheyCanBeNames() {
        load(
                file("v.csv", "person:id(p),rdf:type:string\n1,a\n"),
                file("e.csv", "a:start_id(p),b:end_id(p),:type\n1,1,knows\n"),
                file("plain.csv", "id,osm:id\n2,7\n"));

        assertThat(g.V("p:1").out("knows").values("person", "rdf:type").toList())
                .containsExactlyInAnyOrder("1", "a");
        assertThat(values(2, "osm:id")).containsExactly(7);
    }
}

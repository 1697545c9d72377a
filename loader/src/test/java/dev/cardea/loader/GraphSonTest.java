package dev.cardea.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.attribute.Geoshape;
import dev.cardea.loader.records.ElementCounts;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GraphSonTest extends LoaderTestBase {
    private static final String ANN =
            json("{'id':" + id(8) + ",'label':'person','outE':{'saw':[{'id':" + relation("a-8-c-g") + ",'inV':" + id(16)
                    + ",'properties':{'at':{'@type':'janusgraph:Geoshape','@value':{'coordinates':[23.5,38.0]}}}}]},'properties':{'tags':[{'id':"
                    + relation("b-8-d")
                    + ",'value':'red','properties':{'since':{'@type':'g:Int32','@value':2001}}},{'id':"
                    + relation("c-8-d") + ",'value':'red'}]}}");
    private static final String BOB = json("{'id':" + id(16) + ",'label':'person','inE':{'saw':[{'id':"
            + relation("a-8-c-g") + ",'outV':" + id(8) + "}]}}");

    private static String json(String text) {
        return text.replace('\'', '"');
    }

    private static String id(long id) {
        return "{'@type':'g:Int64','@value':" + id + "}";
    }

    private static String relation(String id) {
        return "{'@type':'janusgraph:RelationIdentifier','@value':{'relationId':'" + id + "'}}";
    }

    static Stream<String> layouts() {
        return Stream.of(
                ANN + "\n" + BOB + "\n",
                "\uFEFF" + BOB + "\r\n\r\n" + ANN,
                "{\"vertices\":[" + ANN + "," + BOB + "]}",
                ("[" + ANN + "," + BOB + "]").replace("{", "{\n  "));
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void aJanusGraphExportKeepsEveryListValueWithNoSchema(String content) {
        load(file("g.json", content));

        assertThat(values(8, "tags")).containsExactly("red", "red");
        assertThat(g.V(8).properties("tags").hasId("b-8-d").values("since").toList())
                .containsExactly(2001);
        assertThat(g.V(8).outE("saw").hasId("a-8-c-g").values("at").toList()).containsExactly(Geoshape.point(38, 23.5));
        assertThat(g.E().count().next()).isEqualTo(1);
    }

    @Test
    void aGraphMayBeSplitOverFiles() {
        assertThat(load(file("b.json", BOB), file("a.json", ANN)).imported()).isEqualTo(new ElementCounts(2, 1));
    }

    @Test
    void untypedFilesAndThoseWithOnlyIncomingEdgesAreRead() {
        load(
                file(
                        "g.json",
                        json(
                                "{'inE':{'saw':[{'outV':2,'id':5,'properties':{'w':0.5}}]},'label':'a','id':1}\n{'id':2,'label':'b'}")));

        assertThat(g.V(2).outE("saw").values("w").toList()).containsExactly(0.5);
    }

    @Test
    void aFileCutAnywhereIsRefused() {
        String whole = ANN + "\n" + BOB;
        for (int length = 1; length < whole.length(); length += 3) {
            assertThat(refusal(file("g.json", whole.substring(0, length)))).matches("g.json, line \\d.*");
        }
        assertThat(refusal(file("g.json", whole.substring(0, whole.length() - 30))))
                .isEqualTo("g.json, line 2: the file is cut off");
        assertThat(refusal(file("g.json", ANN + "\n"))).contains("field inV: there is no vertex '16'");
    }

    @Test
    void aFileCutBetweenLinesIsRefusedThoughEveryOutgoingEdgeArrives() {
        String loop = json("{'id':1,'label':'a','outE':{'x':[{'id':1,'inV':1}]},'inE':{'x':[{'id':1,'outV':1}]}}\n");

        assertThat(refusal(file("g.json", loop + BOB + "\n"))).contains("line 2", "cut off");
        assertThat(refusal(file("g.json", BOB + "\n"))).contains("field outV: there is no vertex '8'");
    }

    @Test
    void anEmptyFileIsAnEmptyGraphAndSaysSo() {
        Path file = file("g.json", "");

        assertThat(load(file))
                .isEqualTo(new ImportReport(new ElementCounts(0, 0), 0, List.of(file + ": the file is empty")));
    }

    @Test
    void otherJsonIsRefused() {
        assertThat(refusal(file("g.json", json("{'nodes':[],'links':[]}"))))
                .contains("line 1: this is not GraphSON", "'nodes'");
        assertThat(refusal(file("g.json", "id,name\n"))).contains("line 1: this is not GraphSON");
        assertThat(refusal(file("g.json", BOB + "\n" + ANN.replace("janusgraph:Geoshape", "acme:Shape"))))
                .contains("line 2");
        assertThat(refusal(file("g.json", BOB + "\n" + ANN.replace("38.0", "380.0"))))
                .contains("line 2", "380")
                .doesNotContain("Exception");
    }
}

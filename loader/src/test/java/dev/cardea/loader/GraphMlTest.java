package dev.cardea.loader;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class GraphMlTest extends LoaderTestBase {
    private static final String SAMPLE = """
            <?xml version="1.0"?>
            <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
              <key id="d0" for="node" attr.name="labelV" attr.type="string"/>
              <key id="d1" for="node" attr.name="colour" attr.type="string"><default>grey</default></key>
              <key id="d2" for="all" attr.name="weight" attr.type="double"/>
              <graph edgedefault="undirected">
                <edge id="0" source="3" target="007"><data key="d2"> 0.5 </data></edge>
                <node id="3"><data key="d0">box</data><data key="d1"><![CDATA[a<b]]> &amp; c</data></node>
                <node id="007"><graph><node id="https://example.org/a"/></graph></node>
              </graph>
            </graphml>
            """;

    @Test
    void readsKeysDefaultsAndNestedGraphs() {
        ImportReport report = load(file("g.graphml", SAMPLE));

        assertThat(describe(graph, false))
                .containsExactly(
                        "Long[0] Long[3] -edge-> String[007]{weight=[Double[0.5]]}",
                        "Long[3] box{colour=[String[a<b & c]{}]}",
                        "String[007] vertex{colour=[String[grey]{}]}",
                        "String[https://example.org/a] vertex{colour=[String[grey]{}]}");
        assertThat(g.V("3").id().toList()).isEqualTo(g.V(3).id().toList()).containsExactly(3L);
        assertThat(report.notes()).singleElement().asString().contains("undirected");
    }

    @Test
    void repeatedEdgeIdsCanBeReplaced() {
        Path file = file("g.graphml", SAMPLE.replace("</graph>\n", "<edge id='0' source='007' target='3'/></graph>"));
        assertThat(refusal(file)).contains("line 10, attribute id", "--generate-edge-ids");

        assertThat(Importer.into(graph).generateEdgeIds().run(file).imported().edges())
                .isEqualTo(2);
    }

    @Test
    void aFileCutAnywhereIsRefused() {
        for (int length = 0; length < SAMPLE.strip().length(); length += 7) {
            String cut = SAMPLE.substring(0, length);
            // The parser takes half an entity or half a CDATA mark for a misspelt one.
            boolean isInMark = cut.endsWith("&am") || cut.endsWith("<![CD");
            assertThat(refusal(file("g.graphml", cut)))
                    .matches("g.graphml, line \\d+: "
                            + (isInMark ? "this is not well-formed XML.*" : "the file is cut off"));
        }
    }

    @Test
    void otherXmlAndBadValuesAreRefused() {
        assertThat(refusal(file("g.graphml", "<?xml version='1.0'?>\n<gexf><graph><node id='1'/></graph></gexf>")))
                .contains("line 2: this is XML but not GraphML", "<gexf>");
        assertThat(refusal(file("g.graphml", SAMPLE.replace("0.5", "heavy"))))
                .contains("line 7, key weight: 'heavy' is not a double");
        assertThat(refusal(file("g.graphml", SAMPLE.replace("box", "böx").getBytes(StandardCharsets.ISO_8859_1))))
                .contains("encoding");
        assertThat(refusal(file("g.graphml", SAMPLE + SAMPLE))).contains("not well-formed");
    }

    @Test
    void noExternalEntityIsResolved() {
        Path secret = file("secret.txt", "swordfish");
        String entity = "<!DOCTYPE graphml [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]>";

        assertThat(refusal(file(
                        "g.graphml",
                        SAMPLE.replace("<graphml ", entity + "<graphml ").replace("box", "&e;"))))
                .contains("entity \"e\"")
                .doesNotContain("swordfish");
    }

    @Test
    void anExternalDtdIsNotRead() {
        Path dtd = file("broken.dtd", "<!this is no DTD");

        load(file(
                "g.graphml", SAMPLE.replace("<graphml ", "<!DOCTYPE graphml SYSTEM '" + dtd.toUri() + "'><graphml ")));

        assertThat(g.V().count().next()).isEqualTo(3);
    }
}

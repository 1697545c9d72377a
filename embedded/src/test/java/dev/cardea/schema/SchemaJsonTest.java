package dev.cardea.schema;

import static dev.cardea.differential.TestGraphs.engineOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.CardeaException;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.CardeaTransaction;
import dev.cardea.ConfigurationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaJsonTest extends SchemaFixture {
    /** Every array and field, as JanusGraph spells them. */
    private static final String EVERYTHING = """
            {"vertexLabels": [{"label": "city", "staticVertex": true, "partition": false, "ttl": null, "properties": ["name"]}],
             "edgeLabels": [{"label": "road", "multiplicity": "SIMPLE", "unidirected": true, "consistency": "LOCK", "ttl": 0,
                             "properties": ["km"], "connections": [{"from": "city", "to": "city"}]}],
             "propertyKeys": [{"key": "name", "className": "java.lang.String", "cardinality": "SET"},
                              {"key": "km", "className": "java.lang.Long"},
                              {"key": "photo", "className": "[B"},
                              {"key": "any", "className": "java.lang.Object", "cardinality": "LIST"},
                              {"key": "place", "className": "org.janusgraph.core.attribute.Geoshape"},
                              {"key": "loose \\"ü\\""}],
             "compositeIndexes": [{"name": "byName", "typeClass": "org.apache.tinkerpop.gremlin.structure.Vertex", "indexOnly": "city",
                                   "unique": true, "consistency": "LOCK", "inlinePropertyKeys": ["km"],
                                   "keys": [{"propertyKey": "name"}, {"propertyKey": "loose \\"ü\\""}]}],
             "mixedIndexes": [{"name": "roads", "typeClass": "org.apache.tinkerpop.gremlin.structure.Edge", "indexBackend": "search",
                               "keys": [{"propertyKey": "place"}, {"propertyKey": "name", "parameters":
                                 [{"key": "mapping", "value": "org.janusgraph.core.schema.Mapping.STRING", "parser": "enum"}]}]}],
             "vertexCentricEdgeIndexes": [{"name": "near", "indexedEdgeLabel": "road", "direction": "OUT", "propertyKeys": ["km"], "order": "desc"}],
             "vertexCentricPropertyIndexes": [{"name": "near", "indexedPropertyKey": "any", "propertyKeys": ["km"]}]}
            """;

    private static final String TABLES = """
            Vertex label  Static  Keys
            ------------  ------  ----
            city          true    name

            Edge label  Multiplicity         Keys  Connections
            ----------  -------------------  ----  ------------
            road        SIMPLE, unidirected  km    city -> city

            Property key  Type        Cardinality
            ------------  ----------  -----------
            any           Object      LIST
            km            Long        SINGLE
            loose "ü"     undeclared
            name          String      SET
            photo         byte[]      SINGLE
            place         Geoshape    SINGLE

            Index   Definition                                           Status
            ------  ---------------------------------------------------  -------
            byName  unique composite on vertices city (name, loose "ü")  ENABLED
            roads   mixed in search on edges (place, name STRING)        ENABLED
            near    vertex-centric on values of any (km) asc             ENABLED
            near    vertex-centric on OUT edges road (km) desc           ENABLED
            """;

    @Test
    void aSchemaIsAppliedOnceHoweverOftenItIsGiven() {
        change(m -> m.applyJson(EVERYTHING));
        long commit = engineOf(graph).timeline().latest().sequence();

        change(m -> m.applyJson(EVERYTHING));
        change(m -> m.applyJson(m.toJson()));

        assertThat(graph.openManagement().printSchema()).isEqualTo(TABLES);
        assertThat(engineOf(graph).timeline().latest().sequence()).isEqualTo(commit);
    }

    @Test
    void anExportMakesTheSameSchemaElsewhere() {
        change(m -> m.applyJson(EVERYTHING));

        try (CardeaGraph other = CardeaFactory.build()
                .set("storage.backend", "inmemory")
                .set("schema.init.strategy", "json")
                .set("schema.init.json.string", graph.openManagement().toJson())
                .open()) {
            assertThat(other.openManagement().printSchema()).isEqualTo(TABLES);
        }
    }

    @Test
    void aFileIsAppliedAtEachOpeningAndARefusalReleasesTheFolder(@TempDir Path folder) throws IOException {
        Path schema = Files.writeString(folder.resolve("schema.json"), "\uFEFF" + EVERYTHING.replace("\n", "\r\n"));
        String settings = Files.writeString(
                        folder.resolve("g.properties"),
                        "storage.backend=berkeleyje\nstorage.directory=data\nschema.init.strategy=json\nschema.init.json.file=schema.json\n")
                .toString();
        CardeaFactory.open(settings).close();

        Files.writeString(schema, EVERYTHING.replace("Long", "Integer"));
        assertThatThrownBy(() -> CardeaFactory.open(settings))
                .hasMessage("The property key 'km' is already declared as SINGLE Long, so it cannot be SINGLE Integer");

        Files.writeString(schema, EVERYTHING);
        Configuration readOnly = CardeaFactory.configuration(settings);
        readOnly.setProperty("storage.read-only", true);
        try (CardeaGraph reopened = CardeaFactory.open(readOnly)) {
            assertThat(reopened.openManagement().printSchema()).isEqualTo(TABLES);
            assertThatThrownBy(
                            () -> change(reopened, m -> m.makeVertexLabel("new").make()))
                    .hasMessageContaining("storage.read-only");
        }
    }

    @Test
    void aSchemaThatDisagreesMakesNothing() {
        change(m -> m.applyJson(EVERYTHING));
        CardeaManagement m = graph.openManagement();
        VertexLabel kept = m.makeVertexLabel("kept").make();

        assertThatThrownBy(() -> m.applyJson(
                        EVERYTHING.replace("\"photo\"", "\"picture\"").replace("\"OUT\"", "\"IN\"")))
                .hasMessage(
                        "The index 'near' is already declared as vertex-centric on OUT edges road (km) desc, so it cannot be vertex-centric on IN edges road (km) desc");
        m.drop(kept);
        m.commit();
        assertThat(graph.openManagement().printSchema()).isEqualTo(TABLES);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "`` | In the schema: expected an object",
                "[] | In the schema: expected an object",
                "{'vertexLabels': [ | not one JSON object at line 1, column 19",
                "{} {} | not one JSON object at line 1",
                "{'edgeLabels': [], 'edgeLabels': []} | Duplicate field 'edgeLabels'",
                "{'vertexlabel': []} | unknown field 'vertexlabel'; did you mean 'vertexLabels'?",
                "{'vertexLabels': {}} | at vertexLabels: expected an array",
                "{'vertexLabels': ['a']} | at vertexLabels[0]: expected an object",
                "{'vertexLabels': [{}]} | at vertexLabels[0]: the field 'label' is missing",
                "{'vertexLabels': [{'label': 1}]} | at vertexLabels[0].label: expected a string",
                "{'vertexLabels': [{'label': ''}]} | at vertexLabels[0]: Label can not be empty",
                "{'vertexLabels': [{'label': 'a', 'staticVertex': 'yes'}]} | staticVertex: expected true or false",
                "{'edgeLabels': [{'label': 'a', 'ttl': 60}]} | at edgeLabels[0].ttl: a time to live (TTL) is not supported",
                "{'edgeLabels': [{'label': 'a', 'multiplicity': 'MANY'}]} | expected one of [MULTI, SIMPLE",
                "{'propertyKeys': [{'key': 'a', 'className': 'java.lang.Interger'}]} | did you mean 'java.lang.Integer'?",
                "{'compositeIndexes': [{'name': 'i', 'typeClass': 'Vertex', 'keys': [{'propertyKey': 'nmae'}]}]} | at compositeIndexes[0]: neither the schema nor the graph has the property key 'nmae'",
                "{'compositeIndexes': [{'name': 'i', 'typeClass': 'Vertex'}]} | needs at least one key",
                "{'propertyKeys': [{'key': 'a'}], 'mixedIndexes': [{'name': 'i', 'typeClass': 'Edge', 'keys': [{'propertyKey': 'a', 'parameters': [{'key': 'string-analyzer', 'value': 'x'}]}]}]} | 'string-analyzer' is not supported"
            })
    void aMistakeIsToldInOneLineWithItsPlace(String json, String message) {
        assertThatThrownBy(() -> graph.openManagement().applyJson(json.replace('\'', '"')))
                .isInstanceOf(CardeaException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("\n");
    }

    @Test
    void endlessNestingIsRefused() {
        assertThatThrownBy(() -> graph.openManagement().applyJson("[".repeat(1_000_000)))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining("nesting");
    }

    @Test
    void aTraversalAppliesAndPrintsASchema() {
        assertThat(g.call("cardea.schema.apply").with("json", EVERYTHING).next())
                .isEqualTo(TABLES);

        assertThat(g.call("cardea.schema").next()).isEqualTo(TABLES);
        assertThat(g.call("cardea.schema", Map.of("format", "json")).next())
                .isEqualTo(graph.openManagement().toJson());
        assertThat(g.call().toList()).containsExactly("cardea.search", "cardea.schema", "cardea.schema.apply");
    }

    @Test
    void aReadOnlyTraversalCannotApplyOne() {
        try (CardeaTransaction tx = graph.newReadOnlyTransaction()) {
            for (GraphTraversalSource reader : List.of(tx.traversal(), g.withStrategies(ReadOnlyStrategy.instance()))) {
                assertThatThrownBy(() -> reader.call("cardea.schema.apply")
                                .with("json", EVERYTHING)
                                .next())
                        .hasMessageContaining("read-only");
                assertThatThrownBy(() -> reader.union(__.call("cardea.schema.apply", Map.of("json", EVERYTHING)))
                                .next())
                        .isInstanceOfAny(CardeaException.class, UnsupportedOperationException.class);
                assertThat((String) reader.call("cardea.schema").next()).doesNotContain("road");
            }
        }
    }
}

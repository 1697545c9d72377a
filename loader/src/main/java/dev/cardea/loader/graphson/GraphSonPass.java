package dev.cardea.loader.graphson;

import com.google.common.base.Throwables;
import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.EdgeRecord;
import dev.cardea.loader.records.InputFile;
import dev.cardea.loader.records.Position;
import dev.cardea.loader.records.RecordSink;
import dev.cardea.loader.records.VertexRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.core.JsonProcessingException;
import org.apache.tinkerpop.shaded.jackson.core.JsonToken;
import org.apache.tinkerpop.shaded.jackson.core.io.JsonEOFException;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectReader;
import org.jspecify.annotations.Nullable;

/** One reading of a GraphSON file, for its vertices or for the edges on one side of them. */
final class GraphSonPass {

    private final Position.Origin origin;
    private final ObjectReader values;
    private final RecordSink sink;
    private final @Nullable Direction side;
    private final JsonParser json;
    private final Map<Direction, Long> skipped = new EnumMap<>(Direction.class);

    /** An edge or a vertex property: its id, its other end or its value, and its properties. */
    private record Entry(
            Position position,
            String name,
            @Nullable Object id,
            @Nullable Object content,
            Map<String, Object> properties) {}

    /** @param side null to read the vertices */
    GraphSonPass(InputFile file, ObjectMapper mapper, RecordSink sink, @Nullable Direction side) {

        this.origin = new Position.Origin(file.path(), "field id", "field outV", "field inV");
        this.values = mapper.readerFor(Object.class);
        this.sink = sink;
        this.side = side;
        try {
            this.json = mapper.getFactory().createParser(file.open());
        } catch (IOException e) {
            throw new Position(origin, 1).problem(InputFile.explain(e));
        }
    }

    /** Returns where the last vertex is. */
    Position run() {
        Position last = here();
        try (json) {
            if (json.nextToken() == null && side == null) {
                sink.note(origin.file() + ": the file is empty");
            }
            for (; json.currentToken() != null; json.nextToken()) {
                last = here();
                readVertices();
            }
            return last;
        } catch (JsonProcessingException e) {
            boolean isCutOff = Throwables.getRootCause(e) instanceof JsonEOFException
                    || e.getOriginalMessage().contains("end-of-input");
            long line = e.getLocation() == null
                    ? last.line()
                    : Math.max(last.line(), e.getLocation().getLineNr());
            throw new Position(origin, line)
                    .problem(isCutOff ? "the file is cut off" : "this is not GraphSON: " + innermost(e));
        } catch (IOException e) {
            throw last.problem(InputFile.explain(e));
        }
    }

    /** How many edges on a side this pass went by. */
    long skipped(Direction direction) {
        return skipped.getOrDefault(direction, 0L);
    }

    /** Reads a vertex, or an array of them. */
    private void readVertices() throws IOException {
        if (json.currentToken() != JsonToken.START_ARRAY) {
            readVertex(true);
            return;
        }
        while (json.nextToken() != JsonToken.END_ARRAY) {
            readVertex(false);
        }
    }

    private void readVertex(boolean mayBeWrapper) throws IOException {
        expect(JsonToken.START_OBJECT, "a vertex");
        Position position = here();
        Object id = null;
        String label = Vertex.DEFAULT_LABEL;
        boolean isWrapper = false;
        List<VertexRecord.Value> properties = new ArrayList<>();
        List<Entry> edgesBeforeId = new ArrayList<>();
        for (String field = nextField(); field != null; field = nextField()) {
            switch (field) {
                case "id" -> id = value();
                case "label" -> {
                    expect(JsonToken.VALUE_STRING, "a label");
                    label = json.getText();
                }
                case "properties" -> readProperties(properties);
                case "outE", "inE" -> {
                    Object known = id;
                    readEdges(
                            field.equals("outE") ? Direction.OUT : Direction.IN,
                            known == null ? edgesBeforeId::add : edge -> send(known, edge));
                }
                case "type" -> json.skipChildren();
                default -> {
                    if (!mayBeWrapper || !field.equals("vertices") || json.currentToken() != JsonToken.START_ARRAY) {
                        throw here().problem("this is not GraphSON with one vertex a line: a vertex has no field "
                                + BadInputException.quote(field));
                    }
                    isWrapper = true;
                    readVertices();
                }
            }
        }
        if (isWrapper) {
            return;
        }
        if (id == null) {
            throw position.problem("this is not GraphSON with one vertex a line: the id is missing");
        }
        if (side == null) {
            sink.vertex(new VertexRecord(position, id, label, properties));
        }
        for (Entry edge : edgesBeforeId) {
            send(id, edge);
        }
    }

    private void readProperties(List<VertexRecord.Value> properties) throws IOException {
        if (side != null) {
            json.skipChildren();
            return;
        }
        readEntries("value", entry -> {
            if (entry.content() != null) {
                properties.add(new VertexRecord.Value(entry.name(), entry.content(), entry.id(), entry.properties()));
            }
        });
    }

    private void readEdges(Direction direction, Consumer<Entry> consumer) throws IOException {
        if (direction == side) {
            readEntries(side == Direction.OUT ? "inV" : "outV", consumer);
            return;
        }
        expect(JsonToken.START_OBJECT, "edges by label");
        long count = 0;
        while (nextField() != null) {
            expect(JsonToken.START_ARRAY, "a list of edges");
            for (; json.nextToken() != JsonToken.END_ARRAY; count++) {
                json.skipChildren();
            }
        }
        skipped.merge(direction, count, Long::sum);
    }

    private void send(Object vertex, Entry edge) {
        Object other = edge.content();
        if (other == null) {
            sink.reject(
                    edge.position(),
                    edge.position()
                            .problem("an edge " + BadInputException.quote(edge.name())
                                    + " does not name its other end"));
            return;
        }
        boolean isOut = side == Direction.OUT;
        sink.edge(new EdgeRecord(
                edge.position(),
                edge.id(),
                edge.name(),
                isOut ? vertex : other,
                isOut ? other : vertex,
                edge.properties().entrySet()));
    }

    /** Reads {@code {name: [entry, ...], ...}}, the layout of both edges and vertex properties. */
    private void readEntries(String contentField, Consumer<Entry> consumer) throws IOException {
        expect(JsonToken.START_OBJECT, "an object");
        for (String name = nextField(); name != null; name = nextField()) {
            expect(JsonToken.START_ARRAY, "a list under " + name);
            while (json.nextToken() != JsonToken.END_ARRAY) {
                consumer.accept(readEntry(name, contentField));
            }
        }
    }

    private Entry readEntry(String name, String contentField) throws IOException {
        expect(JsonToken.START_OBJECT, "an object with an id");
        Position position = here();
        Object id = null;
        Object content = null;
        Map<String, Object> properties = new LinkedHashMap<>();
        for (String field = nextField(); field != null; field = nextField()) {
            if (field.equals("id")) {
                id = value();
            } else if (field.equals(contentField)) {
                content = value();
            } else if (field.equals("properties")) {
                expect(JsonToken.START_OBJECT, "properties by key");
                for (String key = nextField(); key != null; key = nextField()) {
                    Object value = value();
                    if (value != null) {
                        properties.put(key, value);
                    }
                }
            } else if (field.equals("label")) {
                json.skipChildren();
            } else {
                throw here().problem("this is not GraphSON: " + BadInputException.quote(name)
                        + " has the unknown field " + BadInputException.quote(field));
            }
        }
        return new Entry(position, name, id, content, properties);
    }

    private @Nullable Object value() throws IOException {
        if (json.currentToken() == JsonToken.VALUE_STRING) {
            return json.getText();
        }
        try {
            return values.readValue(json);
        } catch (RuntimeException malformed) {
            // TinkerPop's deserializers let through whatever the type's own parser throws.
            throw here().problem("a value cannot be read: " + malformed.getMessage());
        }
    }

    /** Moves to the value of the object's next field and returns its name, or returns null at the object's end. */
    private @Nullable String nextField() throws IOException {
        String name = json.nextFieldName();
        if (name != null) {
            json.nextToken();
        }
        return name;
    }

    private void expect(JsonToken token, String what) throws IOException {
        if (json.currentToken() != token) {
            throw here().problem("this is not GraphSON: expected " + what + " and found "
                    + BadInputException.quote(json.getText()));
        }
    }

    private Position here() {
        return new Position(origin, json.getCurrentLocation().getLineNr());
    }

    /** TinkerPop wraps the parser's words in the names of exceptions, and Jackson adds its own position on a new line. */
    private static String innermost(JsonProcessingException failure) {
        return failure.getOriginalMessage()
                .replaceFirst("(?s).*Exception: ", "")
                .replaceFirst("(?s)\\R.*", "");
    }
}

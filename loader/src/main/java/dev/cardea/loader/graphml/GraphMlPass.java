package dev.cardea.loader.graphml;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.EdgeRecord;
import dev.cardea.loader.records.Position;
import dev.cardea.loader.records.RecordSink;
import dev.cardea.loader.records.TextIds;
import dev.cardea.loader.records.TextType;
import dev.cardea.loader.records.VertexRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** One reading of a GraphML file, for its nodes or for its edges. Graphs within nodes are flattened. */
final class GraphMlPass {
    private final XMLStreamReader xml;
    private final Position.Origin origin;
    private final String wanted;
    private final RecordSink sink;
    private final Map<String, GraphMlKey> keys = new HashMap<>();
    private final Map<GraphMlKey, String> defaults = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    private record Data(GraphMlKey key, String text, long line) {}

    GraphMlPass(XMLStreamReader xml, Position.Origin origin, String wanted, RecordSink sink) {
        this.xml = xml;
        this.origin = origin;
        this.wanted = wanted;
        this.sink = sink;
    }

    void run() throws XMLStreamException {
        if (!nextChild() || !xml.getLocalName().equals("graphml")) {
            throw here().problem("this is XML but not GraphML: it starts with <" + xml.getLocalName()
                    + "> in place of <graphml>");
        }
        readChildren(new ArrayList<>());
        while (xml.hasNext()) {
            xml.next();
        }
        notes.forEach(note -> sink.note(origin.file() + ": " + note));
    }

    /** Reads to the end of the current element, and collects its own data. */
    private void readChildren(List<Data> data) throws XMLStreamException {
        while (nextChild()) {
            switch (xml.getLocalName()) {
                case "key" -> readKey();
                case "graph" -> {
                    if (wanted.equals(GraphMlKey.EDGE) && "undirected".equals(attribute("edgedefault"))) {
                        notes.add("undirected edges lead from source to target; both() follows them either way");
                    }
                    readChildren(new ArrayList<>());
                }
                case GraphMlKey.NODE, GraphMlKey.EDGE -> readElement();
                case "data" -> readData(data);
                case "hyperedge" -> throw here().problem("a property graph cannot hold a hyperedge");
                default -> readText();
            }
        }
    }

    private void readKey() throws XMLStreamException {
        String id = required("id");
        String typeName = xml.getAttributeValue(GraphMlKey.OWN_NAMESPACE, "type");
        typeName = typeName != null ? typeName : attribute("attr.type", "string");
        TextType type = TextType.named(typeName);
        if (type == null) {
            throw here().problem("the key " + BadInputException.quote(id) + " has the unknown type "
                    + BadInputException.quote(typeName));
        }
        // APOC writes a list as JSON, under the type of its items.
        GraphMlKey key = new GraphMlKey(
                attribute("for", "all"),
                attribute("attr.name", id),
                attribute("attr.list") == null ? type : TextType.STRING);
        keys.put(id, key);
        while (nextChild()) {
            boolean isDefault = xml.getLocalName().equals("default");
            String text = readText();
            if (isDefault && text != null && key.appliesTo(wanted)) {
                defaults.put(key, text);
            }
        }
    }

    private void readData(List<Data> data) throws XMLStreamException {
        String id = required("key");
        long line = xml.getLocation().getLineNumber();
        String text = readText();
        if (text != null) {
            data.add(new Data(
                    keys.computeIfAbsent(id, undeclared -> new GraphMlKey("all", id, TextType.STRING)), text, line));
        } else if (wanted.equals(GraphMlKey.NODE)) {
            notes.add("data that is itself XML, such as yEd's drawing, was left out");
        }
    }

    private void readElement() throws XMLStreamException {
        List<Data> data = new ArrayList<>();
        if (!xml.getLocalName().equals(wanted)) {
            readChildren(data);
            return;
        }
        boolean isNode = wanted.equals(GraphMlKey.NODE);
        Position position = here();
        String id = isNode ? required("id") : attribute("id");
        String from = isNode ? "" : required("source");
        String to = isNode ? "" : required("target");
        // APOC's labels, as in ":Person:Actor".
        String apocLabel = CharMatcher.is(':').trimLeadingFrom(attribute(isNode ? "labels" : "label", ""));
        String label = apocLabel.isEmpty()
                ? (isNode ? Vertex.DEFAULT_LABEL : Edge.DEFAULT_LABEL)
                : Splitter.on(':').split(apocLabel).iterator().next();
        readChildren(data);
        defaults.forEach((key, text) -> {
            if (data.stream().noneMatch(given -> given.key().name().equals(key.name()))) {
                data.add(new Data(key, text, position.line()));
            }
        });
        List<VertexRecord.Value> values = new ArrayList<>();
        Map<String, Object> byKey = new LinkedHashMap<>();
        for (Data one : data) {
            String name = one.key().name();
            TextType type = one.key().type();
            try {
                if (name.equals(GraphMlKey.labelName(wanted))) {
                    label = one.text();
                } else if (type.isText()
                        || type == TextType.BINARY
                        || !one.text().isBlank()) {
                    Object value =
                            type.parse(type.isText() ? one.text() : one.text().strip());
                    values.add(new VertexRecord.Value(name, value));
                    checkArgument(isNode || byKey.put(name, value) == null, "an edge cannot have a second value");
                }
            } catch (IllegalArgumentException e) {
                Position where = new Position(origin, one.line());
                sink.reject(where, where.problem("key " + name, String.valueOf(e.getMessage())));
                return;
            }
        }
        Object parsedId = id == null ? null : TextIds.parse(id);
        if (isNode) {
            sink.vertex(new VertexRecord(position, parsedId, label, values));
        } else {
            sink.edge(new EdgeRecord(
                    position, parsedId, label, TextIds.parse(from), TextIds.parse(to), byKey.entrySet()));
        }
    }

    /** Moves to the next child of the current element, or else to its end. */
    private boolean nextChild() throws XMLStreamException {
        int event = xml.next();
        while (event != XMLStreamConstants.START_ELEMENT && event != XMLStreamConstants.END_ELEMENT) {
            event = xml.next();
        }
        return event == XMLStreamConstants.START_ELEMENT;
    }

    /** Reads to the end of the current element. Returns its text, or null if it has elements in it. */
    private @Nullable String readText() throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        boolean isPlain = true;
        for (int depth = 1; depth > 0; ) {
            switch (xml.next()) {
                case XMLStreamConstants.START_ELEMENT -> {
                    depth++;
                    isPlain = false;
                }
                case XMLStreamConstants.END_ELEMENT -> depth--;
                case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> text.append(xml.getText());
                default -> {}
            }
        }
        return isPlain ? text.toString() : null;
    }

    private @Nullable String attribute(String name) {
        return xml.getAttributeValue(null, name);
    }

    private String attribute(String name, String otherwise) {
        return Objects.requireNonNullElse(attribute(name), otherwise);
    }

    private String required(String name) {
        String value = attribute(name);
        if (value == null) {
            throw here().problem("<" + xml.getLocalName() + "> lacks the attribute " + name);
        }
        return value;
    }

    private Position here() {
        return new Position(origin, xml.getLocation().getLineNumber());
    }
}

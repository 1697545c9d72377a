package dev.cardea.loader.graphml;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterators;
import com.google.common.xml.XmlEscapers;
import dev.cardea.loader.records.FlatValues;
import dev.cardea.loader.records.FormatLimitException;
import dev.cardea.loader.records.TextIds;
import dev.cardea.loader.records.TextType;
import java.io.IOException;
import java.io.Writer;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Writes a graph as GraphML. */
public final class GraphMlExport {
    private static final String FORMAT = "GraphML";
    private static final Set<TextType> STANDARD =
            EnumSet.of(TextType.STRING, TextType.INT, TextType.LONG, TextType.FLOAT, TextType.DOUBLE);

    /** XML 1.0 has no way to write these, not even as references. */
    private static final CharMatcher NOT_XML = CharMatcher.inRange('\0', '\u001F')
            .and(CharMatcher.noneOf("\t\n\r"))
            .or(CharMatcher.anyOf("\uFFFE\uFFFF"))
            .precomputed();

    private final Writer out;
    private final Map<GraphMlKey, String> keyIds = new LinkedHashMap<>();
    private final Set<String> takenIds = new HashSet<>();

    private GraphMlExport(Writer out) {
        this.out = out;
    }

    /**
     * Reads the graph twice: first for the keys, and to refuse what GraphML cannot hold.
     *
     * @param onElement runs for each vertex and edge in each pass
     */
    public static void write(Graph graph, Writer out, Runnable onElement) throws IOException {
        GraphMlExport export = new GraphMlExport(out);
        Iterable<Element> elements = () -> Iterators.concat(graph.vertices(), graph.edges());
        for (Element element : elements) {
            data(element).keySet().forEach(export::declare);
            onElement.run();
        }
        out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<graphml xmlns=\"" + GraphMlKey.NAMESPACE
                + "\" xmlns:cardea=\"" + GraphMlKey.OWN_NAMESPACE + "\">\n");
        export.writeKeys();
        out.write("  <graph id=\"G\" edgedefault=\"directed\">\n");
        for (Element element : elements) {
            export.writeElement(element);
            onElement.run();
        }
        out.write("  </graph>\n</graphml>\n");
        out.flush();
    }

    /** TinkerPop's reader knows the label by its key's id, so an id is the name where it can be. */
    private void declare(GraphMlKey key) {
        if (!keyIds.containsKey(key)) {
            boolean isReserved = key.name()
                    .equals(GraphMlKey.labelName(key.appliesTo(GraphMlKey.NODE) ? GraphMlKey.EDGE : GraphMlKey.NODE));
            String id = key.name().matches("\\w+") && !isReserved && takenIds.add(key.name())
                    ? key.name()
                    : "key-" + keyIds.size();
            keyIds.put(key, id);
        }
    }

    private void writeKeys() throws IOException {
        for (Map.Entry<GraphMlKey, String> entry : keyIds.entrySet()) {
            GraphMlKey key = entry.getKey();
            String type = key.type() == TextType.BOOL
                    ? "boolean"
                    : STANDARD.contains(key.type()) ? key.type().toString() : "string\" cardea:type=\"" + key.type();
            out.write("  <key id=\"" + entry.getValue() + "\" for=\"" + key.domain() + "\" attr.name=\""
                    + escape(key.name()) + "\" attr.type=\"" + type + "\"/>\n");
        }
    }

    private void writeElement(Element element) throws IOException {
        out.write("    <" + domain(element) + " id=\"" + id(element) + "\"");
        if (element instanceof Edge edge) {
            out.write(" source=\"" + id(edge.outVertex()) + "\" target=\"" + id(edge.inVertex()) + "\"");
        }
        out.write(">");
        for (Map.Entry<GraphMlKey, String> data : data(element).entrySet()) {
            out.write("<data key=\"" + keyIds.get(data.getKey()) + "\">" + escape(data.getValue()) + "</data>");
        }
        out.write("</" + domain(element) + ">\n");
    }

    private static Map<GraphMlKey, String> data(Element element) {
        String domain = domain(element);
        String labelName = GraphMlKey.labelName(domain);
        Map<GraphMlKey, String> data = new LinkedHashMap<>();
        data.put(new GraphMlKey(domain, labelName, TextType.STRING), checked(element.label(), element));
        Set<String> names = new HashSet<>();
        element.properties().forEachRemaining(property -> {
            if (property.key().equals(labelName)) {
                throw FlatValues.refusal(FORMAT, "a property with the name", property);
            }
            if (!names.add(property.key())) {
                throw FlatValues.refusal(FORMAT, "the several values", property);
            }
            TextType type = FlatValues.typeOf(FORMAT, property, property.value());
            data.put(
                    new GraphMlKey(domain, checked(property.key(), element), type),
                    checked(type.format(property.value()), element));
        });
        return data;
    }

    private static String domain(Element element) {
        return element instanceof Vertex ? GraphMlKey.NODE : GraphMlKey.EDGE;
    }

    private static String id(Element element) {
        return escape(checked(TextIds.format(FORMAT, element), element));
    }

    private static String checked(String text, Element element) {
        int index = NOT_XML.indexIn(text);
        if (index >= 0) {
            throw new FormatLimitException(
                    FORMAT, String.format(Locale.ROOT, "the character U+%04X", (int) text.charAt(index)), element);
        }
        return text;
    }

    /** Tabs and line ends become references too, because a parser would change them. */
    private static String escape(String text) {
        return XmlEscapers.xmlAttributeEscaper().escape(text);
    }
}

package dev.cardea.differential;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Results as text that is the same for equal results from any graph, and keeps every type apart. */
final class Answers {
    private Answers() {}

    /** The order within a collection is left open. */
    static String text(Object result) {
        if (result instanceof Vertex || result instanceof Edge) {
            return (result instanceof Vertex ? "v" : "e") + "[" + text(((Element) result).id()) + "]";
        }
        if (result instanceof Property<?> property) {
            return property.key() + "->" + text(property.value());
        }
        if (result instanceof org.apache.tinkerpop.gremlin.process.traversal.Path path) {
            return "path" + path.objects().stream().map(Answers::text).toList()
                    + path.labels().stream().map(TreeSet::new).toList();
        }
        if (result instanceof Map<?, ?> map) {
            return "map"
                    + map.entrySet().stream()
                            .map(entry -> text(entry.getKey()) + "=" + text(entry.getValue()))
                            .sorted()
                            .toList();
        }
        if (result instanceof Collection<?> items) {
            return "list" + sorted(items);
        }
        return result == null ? "null" : result.getClass().getSimpleName() + ":" + result.toString();
    }

    static List<String> sorted(Collection<?> results) {
        return results.stream().map(Answers::text).sorted().toList();
    }
}

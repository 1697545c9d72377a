package dev.cardea.cli.results;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;

/** What tables and JSON show of an element. */
final class ElementFields {
    private ElementFields() {}

    /** The id and the label, and an edge's ends or a vertex property's value. */
    static Map<String, Object> own(Element element) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("id", element.id());
        fields.put("label", element.label());
        if (element instanceof Edge edge) {
            fields.put("from", edge.outVertex().id());
            fields.put("to", edge.inVertex().id());
        } else if (element instanceof Property<?> property) {
            fields.put("value", property.value());
        }
        return fields;
    }

    static Map<String, List<Object>> properties(Element element) {
        Map<String, List<Object>> values = new LinkedHashMap<>();
        element.properties()
                .forEachRemaining(property -> values.computeIfAbsent(property.key(), key -> new ArrayList<>())
                        .add(property.value()));
        return values;
    }
}

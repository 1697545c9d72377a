package dev.cardea.loader.records;

import java.util.Collection;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.jspecify.annotations.Nullable;

/** What CSV and GraphML can hold of a property: one value of a {@link TextType}, and nothing about it. */
public final class FlatValues {
    private FlatValues() {}

    /** The type under which a value of the property is written. */
    public static TextType typeOf(String format, Property<?> property, @Nullable Object value) {
        if (property instanceof VertexProperty<?> vertexProperty
                && vertexProperty.properties().hasNext()) {
            throw refusal(format, "the meta-properties", property);
        }
        TextType type = value == null ? null : TextType.of(value.getClass());
        if (type == null) {
            throw refusal(
                    format,
                    "the " + (value instanceof Collection ? "collection" : value instanceof Map ? "map" : "array")
                            + " value",
                    property);
        }
        if (type == TextType.GEOSHAPE && !type.parse(String.valueOf(value)).equals(value)) {
            throw refusal(format, "the exact shape", property);
        }
        return type;
    }

    public static FormatLimitException refusal(String format, String what, Property<?> property) {
        return new FormatLimitException(
                format, what + " of " + BadInputException.quote(property.key()), property.element());
    }
}

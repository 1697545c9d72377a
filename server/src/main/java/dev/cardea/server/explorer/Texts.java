package dev.cardea.server.explorer;

import com.google.common.base.Ascii;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/** Values as the page shows them. */
final class Texts {
    private static final int MAX_CHARS = 5_000;

    private Texts() {}

    static String of(@Nullable Object value) {
        String text = value != null && value.getClass().isArray() ? ArrayUtils.toString(value) : String.valueOf(value);
        return Ascii.truncate(text, MAX_CHARS, "...");
    }

    /** An element's properties. The values of one key are joined. */
    static Map<String, String> properties(Element element) {
        Map<String, String> properties = new LinkedHashMap<>();
        element.properties()
                .forEachRemaining(property -> properties.merge(
                        property.key(), of(property.value()), (first, next) -> of(first + ", " + next)));
        return properties;
    }
}

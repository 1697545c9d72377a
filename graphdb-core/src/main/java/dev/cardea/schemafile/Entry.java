package dev.cardea.schemafile;

import com.google.common.base.Ascii;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.ConfigurationException;
import dev.cardea.config.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.tinkerpop.shaded.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * One object of a schema file. A field that is null counts as absent.
 *
 * @param path where it is, for messages; empty for the whole file
 */
record Entry(JsonNode node, String path) {
    /** Refuses any other field, so that a mistyped one is not silently left out. */
    @CanIgnoreReturnValue
    Entry allow(String... fields) {
        if (!node.isObject()) {
            throw fault("expected an object with the fields " + String.join(", ", fields));
        }
        node.fieldNames().forEachRemaining(field -> {
            if (!Arrays.asList(fields).contains(field)) {
                throw fault("unknown field '" + Ascii.truncate(field, 80, "...") + "'; did you mean '"
                        + Spelling.nearest(field, Arrays.asList(fields)) + "'?");
            }
        });
        return this;
    }

    Optional<Entry> find(String field) {
        return node.hasNonNull(field)
                ? Optional.of(new Entry(node.get(field), path.isEmpty() ? field : path + "." + field))
                : Optional.empty();
    }

    Entry get(String field) {
        return find(field).orElseThrow(() -> fault("the field '" + field + "' is missing"));
    }

    String text() {
        if (!node.isTextual()) {
            throw fault("expected a string");
        }
        return node.textValue();
    }

    boolean flag(String field) {
        Entry flag = find(field).orElse(null);
        if (flag != null && !flag.node.isBoolean()) {
            throw flag.fault("expected true or false");
        }
        return flag != null && flag.node.booleanValue();
    }

    <E extends Enum<E>> E choice(String field, E fallback) {
        return find(field)
                .map(entry -> entry.among(fallback.getDeclaringClass()))
                .orElse(fallback);
    }

    /** A constant in any case, perhaps after the name of its class. */
    <E extends Enum<E>> E among(Class<E> type) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> constant.name().equalsIgnoreCase(lastPart()))
                .findFirst()
                .orElseThrow(() -> fault(
                        "expected one of " + Arrays.toString(type.getEnumConstants()) + ", not '" + text() + "'"));
    }

    /** The text after its last dot. */
    String lastPart() {
        return text().substring(text().lastIndexOf('.') + 1);
    }

    /** The members of an array, which may be absent. */
    List<Entry> members(String field) {
        Entry array = find(field).orElse(null);
        if (array == null) {
            return List.of();
        }
        if (!array.node.isArray()) {
            throw array.fault("expected an array");
        }
        return IntStream.range(0, array.node.size())
                .mapToObj(i -> new Entry(array.node.get(i), array.path + "[" + i + "]"))
                .toList();
    }

    List<String> texts(String field) {
        return members(field).stream().map(Entry::text).toList();
    }

    ConfigurationException fault(@Nullable String problem) {
        return new ConfigurationException("In the schema" + (path.isEmpty() ? "" : " at " + path) + ": " + problem);
    }
}

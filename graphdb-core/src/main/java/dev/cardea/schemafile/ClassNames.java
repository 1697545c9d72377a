package dev.cardea.schemafile;

import dev.cardea.attribute.Geoshape;
import dev.cardea.codec.ValueType;
import dev.cardea.config.Spelling;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The names of data types in a schema file. They are looked up here and never loaded. */
final class ClassNames {
    /** Written for shapes, so that JanusGraph can read the file too. */
    private static final String SHAPE = "org.janusgraph.core.attribute.Geoshape";

    private static final Map<String, Class<?>> TYPES = new HashMap<>(
            Map.of(SHAPE, Geoshape.class, "java.util.HashMap", Map.class, "java.util.ArrayList", List.class));

    static {
        Stream.concat(Stream.of(Object.class), Arrays.stream(ValueType.values()).map(ValueType::javaClass))
                .forEach(type -> Stream.of(type.getName(), type.getTypeName(), type.getSimpleName())
                        .forEach(name -> TYPES.put(name, type)));
    }

    private ClassNames() {}

    static Class<?> read(Entry name) {
        Class<?> type = TYPES.get(name.text());
        if (type == null) {
            throw name.fault("no property can hold a '" + name.text() + "'; did you mean '"
                    + Spelling.nearest(name.text(), TYPES.keySet()) + "'?");
        }
        return type;
    }

    static String of(Class<?> type) {
        return type == Geoshape.class ? SHAPE : type.getName();
    }
}

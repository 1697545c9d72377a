package dev.cardea.io;

import com.google.common.collect.ImmutableMap;
import java.lang.reflect.Array;
import java.util.List;
import java.util.stream.IntStream;

/** The arrays that a property can hold and that TinkerPop's formats have no type for, {@code byte[]} aside. */
final class ArrayTypes {
    static final ImmutableMap<Class<?>, String> NAMES = ImmutableMap.of(
            boolean[].class,
            "BooleanArray",
            char[].class,
            "CharArray",
            short[].class,
            "Int16Array",
            int[].class,
            "Int32Array",
            long[].class,
            "Int64Array",
            float[].class,
            "FloatArray",
            double[].class,
            "DoubleArray",
            String[].class,
            "StringArray");

    private ArrayTypes() {}

    static List<Object> toList(Object array) {
        return IntStream.range(0, Array.getLength(array))
                .mapToObj(at -> Array.get(array, at))
                .toList();
    }

    static Object toArray(List<?> items, Class<?> arrayType) {
        Object array = Array.newInstance(arrayType.getComponentType(), items.size());
        int at = 0;
        for (Object item : items) {
            Array.set(array, at++, item);
        }
        return array;
    }
}

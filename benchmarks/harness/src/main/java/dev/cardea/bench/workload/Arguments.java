package dev.cardea.bench.workload;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/**
 * The values that one operation runs with.
 *
 * @param sequence how many operations of this workload came before
 */
public record Arguments(long sequence, Map<String, Object> values) {
    public Object get(String name) {
        return requireNonNull(values.get(name), name);
    }

    public double number(String name) {
        return ((Number) get(name)).doubleValue();
    }

    public String spelledIntoGremlin(String text) {
        return spelledInto(text, "L");
    }

    public String spelledIntoCypher(String text) {
        return spelledInto(text, "");
    }

    /** Writes each value into the text, in place of its {@code $name}. */
    private String spelledInto(String text, String longSuffix) {
        String spelled = text;
        for (var entry : values.entrySet()) {
            Object value = entry.getValue();
            String literal =
                    value instanceof String ? "'" + value + "'" : value + (value instanceof Long ? longSuffix : "");
            spelled = spelled.replace("$" + entry.getKey(), literal);
        }
        return spelled;
    }
}

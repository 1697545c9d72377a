package dev.cardea.schema;

/** An option of one key in a mixed index, usually {@link Mapping#asParameter()}. */
public record Parameter<V>(String key, V value) {
    public static <V> Parameter<V> of(String key, V value) {
        return new Parameter<>(key, value);
    }
}

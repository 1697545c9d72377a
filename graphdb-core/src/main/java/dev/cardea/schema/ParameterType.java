package dev.cardea.schema;

/** The names of JanusGraph's {@link Parameter}s. */
public enum ParameterType {
    MAPPING("mapping"),
    /** Ignored: queries name a field by its key. */
    MAPPED_NAME("mapped-name"),
    /** Ignored: shapes are tested exactly. */
    INDEX_GEO_MAX_LEVELS("index-geo-max-levels"),
    /** Ignored: shapes are tested exactly. */
    INDEX_GEO_DIST_ERROR_PCT("index-geo-dist-error-pct"),
    /** Refused: text is split in one way, so that an index never changes an answer. */
    TEXT_ANALYZER("text-analyzer"),
    /** Refused, like {@link #TEXT_ANALYZER}. */
    STRING_ANALYZER("string-analyzer");

    private final String key;

    ParameterType(String key) {
        this.key = key;
    }

    public String getName() {
        return key;
    }

    public <V> Parameter<V> getParameter(V value) {
        return Parameter.of(key, value);
    }

    /** The name of a parameter meant for the backend itself. Building an index with one is refused. */
    public static String customParameterName(String name) {
        return "custom:" + name;
    }
}

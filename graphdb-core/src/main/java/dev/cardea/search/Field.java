package dev.cardea.search;

/**
 * A field of an index. A document may have any number of values in it.
 *
 * @param name a lower-case ASCII letter and then letters and digits, but not {@code id}, which is the backend's to use
 */
public record Field(String name, Kind kind) {

    /** What a field holds. */
    public enum Kind {
        /** A well-formed {@code String} of at most 8,000 code points, perhaps empty, matched whole and ordered by code point. */
        KEYWORD,
        /** A {@code String} of lower-case tokens of at most 200 chars each, separated by single spaces. */
        TEXT,
        /** A finite {@code Double} that is not -0.0. */
        NUMBER,
        /** A {@link Point}. */
        POINT
    }

    /** A place on Earth, in degrees. */
    public record Point(double latitude, double longitude) {}
}

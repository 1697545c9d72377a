package dev.cardea.search;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition on documents. A test of a field passes if any one of its values, or tokens, passes.
 *
 * <p>Core keeps a filter within 500 leaves and 10 levels, and within 1,000 chars for a prefix or a fuzzy term. It puts
 * no bound on the number of {@link Terms}.
 */
public sealed interface Filter {

    /** Every part passes. With no parts, every document does. */
    record And(List<Filter> parts) implements Filter {}

    /** Some part passes. With no parts, no document does. */
    record Or(List<Filter> parts) implements Filter {}

    /** A KEYWORD or a token of TEXT is one of these strings, or a NUMBER is one of these doubles. */
    record Terms(Field field, List<?> values) implements Filter {}

    /** A NUMBER lies between two finite bounds, both included. */
    record NumberRange(Field field, double least, double most) implements Filter {}

    /** A KEYWORD lies between two bounds of at most 200 chars, both included. A null {@code most} is no bound. */
    record KeywordRange(Field field, String least, @Nullable String most) implements Filter {}

    /** A KEYWORD or a token of TEXT starts with the prefix, which is not empty. */
    record Prefix(Field field, String prefix) implements Filter {}

    /**
     * A KEYWORD or a token of TEXT is within 1 or 2 edits of the term, however many terms are. An edit adds, removes or
     * changes a code point, or swaps two neighbours.
     */
    record Fuzzy(Field field, String term, int edits) implements Filter {}

    /**
     * A POINT lies in a box with area that does not cross the antimeridian. Core adds a margin of 1e-6 degrees, which
     * covers the backend's rounding.
     */
    record Box(Field field, double south, double west, double north, double east) implements Filter {}
}

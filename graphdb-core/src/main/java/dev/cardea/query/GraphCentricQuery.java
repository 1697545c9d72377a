package dev.cardea.query;

import dev.cardea.catalog.Kind;
import java.util.List;

/**
 * The elements of one kind that pass a condition.
 *
 * @param order empty for any order
 * @param limit how many are wanted at most, or {@link #NO_LIMIT}
 */
public record GraphCentricQuery(Kind kind, Condition condition, List<SortKey> order, long limit) {
    public static final long NO_LIMIT = Long.MAX_VALUE;

    public static GraphCentricQuery of(Kind kind, Condition condition) {
        return new GraphCentricQuery(kind, condition, List.of(), NO_LIMIT);
    }
}

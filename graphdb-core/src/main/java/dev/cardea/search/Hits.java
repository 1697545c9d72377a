package dev.cardea.search;

import org.jspecify.annotations.Nullable;

/**
 * One page of document ids.
 *
 * @param next where the following page starts, or null if there is none
 */
public record Hits(long[] ids, @Nullable Position next) {

    /** A place in a result. It holds no resource, and only the backend that made it can read it. */
    public interface Position {}
}

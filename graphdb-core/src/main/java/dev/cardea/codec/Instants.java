package dev.cardea.codec;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** The three types that name a moment, and that filters compare with each other by that moment. */
public final class Instants {
    private Instants() {}

    /** The moment that a {@code Date}, {@code Instant} or {@code OffsetDateTime} names; null for any other value. */
    public static @Nullable Instant of(@Nullable Object value) {
        if (value instanceof Instant instant) {
            return instant;
        }
        if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        }
        return value instanceof Date date ? Instant.ofEpochMilli(date.getTime()) : null;
    }
}

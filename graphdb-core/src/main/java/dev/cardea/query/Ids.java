package dev.cardea.query;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import dev.cardea.LimitException;
import dev.cardea.catalog.Kind;
import dev.cardea.codec.Conversions;
import dev.cardea.codec.ValueType;
import dev.cardea.draft.Draft;
import dev.cardea.draft.Elements;
import dev.cardea.draft.Rows;
import dev.cardea.layout.ElementRow;
import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/** Ids as callers and drivers send them. A stored id is a {@code Long}, a {@code String} or a {@code UUID}. */
public final class Ids {
    public static final int MAX_CHARS = 10_000;

    private static final int UUID_CHARS = 36;

    private Ids() {}

    /** The form in which a new element keeps this id, or null if ids of its type are not taken. */
    public static @Nullable Object stored(@Nullable Object id) {
        if (id instanceof String text && text.length() > MAX_CHARS) {
            throw new LimitException("An id may have at most " + MAX_CHARS + " characters");
        }
        if (id instanceof Long || id instanceof String || id instanceof UUID) {
            return id;
        }
        boolean whole = id instanceof Integer
                || id instanceof Short
                || id instanceof Byte
                || (id instanceof BigInteger big && big.bitLength() < Long.SIZE);
        return whole ? Long.valueOf(((Number) requireNonNull(id)).longValue()) : null;
    }

    /** The stored ids that a value may mean, the likeliest first. */
    public static List<Object> meanings(@Nullable Object id) {
        if (id instanceof Element element) {
            return meanings(element.id());
        }
        if (id instanceof String text) {
            Object other =
                    text.length() == UUID_CHARS ? Conversions.convert(text, ValueType.UUID) : Longs.tryParse(text);
            return other != null && other.toString().equals(text) ? List.of(text, other) : List.of(text);
        }
        Object exact = id instanceof Long || id instanceof UUID
                ? id
                : id instanceof Integer whole
                        ? Long.valueOf(whole)
                        : id instanceof Number ? Conversions.convert(id, ValueType.LONG) : null;
        return exact == null ? List.of() : List.of(exact);
    }

    /** The element that {@code V(id)} or {@code E(id)} means. */
    public static @Nullable ElementRow find(Draft draft, Kind kind, @Nullable Object id) {
        for (Object meaning : meanings(id)) {
            ElementRow row = Elements.byId(draft, kind, meaning);
            if (row != null) {
                return row;
            }
        }
        return null;
    }

    /** The element that each id means, in their order, leaving out ids that mean none. It ignores elements created later. */
    public static Rows findAll(Draft draft, Kind kind, @Nullable Object[] ids) {
        return lookUp(draft, kind, ids.length, i -> find(draft, kind, ids[i]));
    }

    /** Likewise for ids in their stored form. */
    static Rows findStored(Draft draft, Kind kind, Set<Object> ids) {
        Object[] all = ids.toArray();
        return lookUp(draft, kind, all.length, i -> Elements.byId(draft, kind, all[i]));
    }

    private static Rows lookUp(Draft draft, Kind kind, int count, IntFunction<@Nullable ElementRow> finder) {
        long newest = draft.head().numbers().of(kind).get();
        int[] next = {0};
        return () -> {
            while (next[0] < count) {
                ElementRow row = finder.apply(next[0]++);
                if (row != null && row.number() <= newest) {
                    return row;
                }
            }
            return null;
        };
    }

    /** Every stored id that can pass all the conditions, or null if they cannot be listed. */
    public static @Nullable Set<Object> passing(List<Condition> conjuncts) {
        Set<Object> ids = null;
        for (int i = 0; ids == null && i < conjuncts.size(); i++) {
            ids = conjuncts.get(i) instanceof Condition.Id id ? passing(id.predicate()) : null;
        }
        return ids;
    }

    private static @Nullable Set<Object> passing(P<?> predicate) {
        Collection<?> operands = Labels.operandsOfEquality(predicate);
        if (operands == null) {
            return null;
        }
        Set<Object> ids = new LinkedHashSet<>();
        for (Object operand : operands) {
            // So large a fraction equals several whole numbers.
            if ((operand instanceof Double || operand instanceof Float)
                    && Math.abs(((Number) operand).doubleValue()) >= 0x1p53) {
                return null;
            }
            ids.addAll(meanings(operand));
        }
        return ids;
    }
}

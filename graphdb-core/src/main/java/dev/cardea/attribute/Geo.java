package dev.cardea.attribute;

import com.google.common.base.CaseFormat;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.jspecify.annotations.Nullable;

/** Predicates on shapes. A shape includes its boundary. A value that is not a shape fails all four. */
public enum Geo implements CardeaP.Kind {
    /** The value lies inside the operand. */
    WITHIN,
    /** The value encloses the operand. */
    CONTAINS,
    /** They share a point. */
    INTERSECT,
    /** They share no point. */
    DISJOINT;

    private final String predicateName = "geo" + CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, name());

    @Override
    public boolean test(@Nullable Object value, Object operand) {
        if (!(value instanceof Geoshape stored)) {
            return false;
        }
        Geoshape shape = operand(operand);
        return switch (this) {
            case WITHIN -> stored.within(shape);
            case CONTAINS -> stored.contains(shape);
            case INTERSECT -> stored.intersect(shape);
            case DISJOINT -> stored.disjoint(shape);
        };
    }

    @Override
    public Geoshape operand(@Nullable Object given) {
        return Geoshape.convert(given);
    }

    @Override
    public Predicate<@Nullable Object> against(Object operand) {
        Geoshape shape = operand(operand);
        return value -> test(value, shape);
    }

    @Override
    public String toString() {
        return predicateName;
    }

    public static <V> P<V> geoWithin(Object shape) {
        return CardeaP.of(WITHIN, shape);
    }

    public static <V> P<V> geoContains(Object shape) {
        return CardeaP.of(CONTAINS, shape);
    }

    public static <V> P<V> geoIntersect(Object shape) {
        return CardeaP.of(INTERSECT, shape);
    }

    public static <V> P<V> geoDisjoint(Object shape) {
        return CardeaP.of(DISJOINT, shape);
    }
}

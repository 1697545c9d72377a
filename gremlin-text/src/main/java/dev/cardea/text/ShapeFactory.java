package dev.cardea.text;

import com.google.common.base.CaseFormat;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.cardea.attribute.Geoshape;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The factories of {@link Geoshape} that text may call. */
enum ShapeFactory {
    POINT(2, "a latitude and a longitude"),
    CIRCLE(3, "a latitude, a longitude and a radius in km"),
    BOX(4, "south, west, north and east"),
    LINE(1, "a list of [longitude, latitude] pairs"),
    POLYGON(1, "a list of [longitude, latitude] pairs"),
    FROM_WKT(1, "a string"),
    CONVERT(1, "numbers, WKT or GeoJSON");

    static final ImmutableMap<String, ShapeFactory> BY_NAME =
            Maps.uniqueIndex(EnumSet.allOf(ShapeFactory.class), ShapeFactory::toString);

    private final int arity;
    private final String arguments;

    ShapeFactory(int arity, String arguments) {
        this.arity = arity;
        this.arguments = arguments;
    }

    /** What is wrong with a call that has so many arguments, if anything. */
    @Nullable
    String complaint(int count) {
        return count == arity ? null : "Geoshape." + this + "() takes " + arguments;
    }

    Geoshape create(List<?> values) {
        Object only = values.get(0);
        return switch (this) {
            case POINT, CIRCLE, BOX -> Geoshape.convert(values);
            case LINE -> line(only);
            case POLYGON -> Geoshape.of(Geoshape.Type.POLYGON, List.of(line(only)));
            case FROM_WKT -> Geoshape.fromWkt(String.valueOf(only));
            case CONVERT -> Geoshape.convert(only);
        };
    }

    private static Geoshape line(@Nullable Object pairs) {
        return Geoshape.convert(
                Map.of("type", "LineString", "coordinates", Objects.requireNonNullElse(pairs, List.of())));
    }

    @Override
    public String toString() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
    }
}

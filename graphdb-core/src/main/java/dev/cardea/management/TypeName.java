package dev.cardea.management;

import static java.util.Objects.requireNonNull;

import dev.cardea.schema.EdgeLabel;
import dev.cardea.schema.PropertyKey;
import dev.cardea.schema.SchemaType;
import java.util.Arrays;
import java.util.List;

/** A key or a label, by name. */
record TypeName(Space space, String name) {
    static TypeName of(SchemaType type) {
        requireNonNull(type, "A key or label is null; a getter returns null for a name that the graph does not have");
        return new TypeName(
                type instanceof PropertyKey
                        ? Space.KEY
                        : type instanceof EdgeLabel ? Space.EDGE_LABEL : Space.VERTEX_LABEL,
                type.name());
    }

    static List<TypeName> ofAll(PropertyKey... keys) {
        return Arrays.stream(keys).map(TypeName::of).toList();
    }

    @Override
    public String toString() {
        return space.describe(name);
    }
}

package dev.cardea.management;

import static java.util.Objects.requireNonNull;

import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.Names;
import dev.cardea.schema.Index;
import dev.cardea.schema.RelationTypeIndex;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * An index, by name.
 *
 * @param owner the label or key of a vertex-centric index, within which its name is unique; null for any other index
 */
record IndexName(@Nullable TypeName owner, String name) {
    static IndexName of(Index index) {
        requireNonNull(index, "The index is null; a getter returns null for a name that the graph does not have");
        return new IndexName(
                index instanceof RelationTypeIndex centric ? TypeName.of(centric.getType()) : null, index.name());
    }

    /** Of an index that has not been dropped. */
    static IndexName of(IndexDef index, Names names) {
        TypeName owner = index.shape() instanceof IndexDef.PropertyCentric centric
                ? new TypeName(Space.KEY, names.keys().name(centric.propertyKey()))
                : index.shape() instanceof IndexDef.VertexCentric
                        ? new TypeName(Space.EDGE_LABEL, names.edgeLabels().name(index.label()))
                        : null;
        return new IndexName(owner, index.name());
    }

    @Nullable
    IndexDef findIn(Collection<IndexDef> indexes, Names names) {
        return indexes.stream()
                .filter(index -> index.name().equals(name)
                        && !(index.state() instanceof IndexDef.Dropped)
                        && equals(of(index, names)))
                .findFirst()
                .orElse(null);
    }

    @Override
    public String toString() {
        return "index '" + name + "'" + (owner == null ? "" : " of the " + owner);
    }
}

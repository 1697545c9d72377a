package dev.cardea.catalog;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.cardea.schema.Multiplicity;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The declarations of one committed state. Immutable, except that its {@link Names} grow. */
public final class Catalog {
    private final Names names;
    private final Declarations declarations;
    private final @Nullable KeyRule[] keyRules;
    private final List<IndexDef> storedVertexIndexes;
    private final List<IndexDef> storedEdgeIndexes;
    private final List<IndexDef> mixedIndexes;

    /**
     * What is stored of a catalog.
     *
     * @param indexes by id
     */
    public record Declarations(
            Map<Integer, KeyRule> keys,
            Map<Integer, VertexLabelRule> vertexLabels,
            Map<Integer, EdgeLabelRule> edgeLabels,
            Map<Integer, IndexDef> indexes,
            int nextIndexId) {

        public static final Declarations NONE = new Declarations(Map.of(), Map.of(), Map.of(), Map.of(), 1);

        public Declarations {
            keys = ImmutableSortedMap.copyOf(keys);
            vertexLabels = ImmutableMap.copyOf(new TreeMap<>(vertexLabels));
            edgeLabels = ImmutableMap.copyOf(new TreeMap<>(edgeLabels));
            indexes = ImmutableSortedMap.copyOf(indexes);
        }
    }

    public Catalog(Names names, Declarations declarations) {
        this.names = names;
        this.declarations = declarations;
        keyRules = new KeyRule
                [declarations.keys().keySet().stream().max(Integer::compare).orElse(0) + 1];
        declarations.keys().forEach((key, rule) -> keyRules[key] = rule);
        storedVertexIndexes = findStored(Kind.VERTEX);
        storedEdgeIndexes = findStored(Kind.EDGE);
        mixedIndexes = indexes().stream()
                .filter(index -> index.shape() instanceof IndexDef.Mixed)
                .toList();
    }

    private List<IndexDef> findStored(Kind kind) {
        return indexes().stream()
                .filter(index -> index.kind() == kind && index.isStored() && index.isMaintained())
                .toList();
    }

    public Names names() {
        return names;
    }

    public Declarations declarations() {
        return declarations;
    }

    public @Nullable KeyRule key(int key) {
        return key > 0 && key < keyRules.length ? keyRules[key] : null;
    }

    public @Nullable VertexLabelRule vertexLabel(int label) {
        return declarations.vertexLabels().get(label);
    }

    public @Nullable EdgeLabelRule edgeLabel(int label) {
        return declarations.edgeLabels().get(label);
    }

    public Multiplicity multiplicity(int label) {
        EdgeLabelRule rule = edgeLabel(label);
        return rule == null ? Multiplicity.MULTI : rule.multiplicity();
    }

    /** Every index in any state, oldest first. */
    public Collection<IndexDef> indexes() {
        return declarations.indexes().values();
    }

    public @Nullable IndexDef index(int id) {
        return declarations.indexes().get(id);
    }

    /** The indexes whose entries a commit derives. */
    public List<IndexDef> storedIndexes(Kind kind) {
        return kind == Kind.VERTEX ? storedVertexIndexes : storedEdgeIndexes;
    }

    public List<IndexDef> mixedIndexes() {
        return mixedIndexes;
    }

    public int nextIndexId() {
        return declarations.nextIndexId();
    }

    /** Adds an index, or replaces the one with its id. */
    public Catalog withIndex(IndexDef index) {
        Map<Integer, IndexDef> indexes = new HashMap<>(declarations.indexes());
        indexes.put(index.id(), index);
        return withIndexes(indexes, Math.max(nextIndexId(), index.id() + 1));
    }

    /** Forgets an index that has no entries left. */
    public Catalog withoutIndex(int id) {
        return withIndexes(Maps.filterKeys(declarations.indexes(), other -> other != id), nextIndexId());
    }

    private Catalog withIndexes(Map<Integer, IndexDef> indexes, int nextIndexId) {
        return new Catalog(
                names,
                new Declarations(
                        declarations.keys(),
                        declarations.vertexLabels(),
                        declarations.edgeLabels(),
                        indexes,
                        nextIndexId));
    }
}

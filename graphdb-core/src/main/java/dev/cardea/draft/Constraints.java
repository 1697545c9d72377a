package dev.cardea.draft;

import com.google.common.base.Ascii;
import com.google.common.math.LongMath;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.KeyRule;
import dev.cardea.catalog.VertexLabelRule;
import dev.cardea.codec.Instants;
import dev.cardea.codec.Terms;
import dev.cardea.codec.ValueType;
import dev.cardea.codec.Values;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.VertexField;
import dev.cardea.layout.VertexRow;
import dev.cardea.schema.Multiplicity;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/**
 * What an element must not break. Each check ignores the element's own entries, so it may be asked before a write or
 * after it, and returns a message for the user or null.
 */
public final class Constraints {
    private Constraints() {}

    public static @Nullable String checkId(Draft draft, ElementRow row) {
        if (!row.hasUserId() && draft.head().tally(row.kind()).userIds() == 0) {
            return null;
        }
        ElementRow other = Elements.withId(draft, row.kind(), row.id())
                .filter(found -> found.number() != row.number())
                .next();
        return other == null ? null : "Another " + row.kind().noun() + " has the id " + row.id();
    }

    /** The multiplicity of a new edge, and the indexes whose keys differ from {@code before}. */
    public static @Nullable String checkWrite(Draft draft, @Nullable ElementRow before, ElementRow after) {
        return checkWrite(Peers.in(draft), before, after);
    }

    public static @Nullable String checkWrite(Peers peers, @Nullable ElementRow before, ElementRow after) {
        String broken = before == null && after instanceof EdgeRow edge
                ? checkMultiplicity(peers, edge, peers.catalog().multiplicity(edge.label()))
                : null;
        List<IndexDef> indexes = peers.catalog().storedIndexes(after.kind());
        for (int i = 0; broken == null && i < indexes.size(); i++) {
            IndexDef index = indexes.get(i);
            if ((index.isUnique() || index.keys().size() > 1) && IndexTerms.differ(index, before, after)) {
                broken = checkIndex(peers, index, after);
            }
        }
        return broken;
    }

    /** Whether the element's properties may be written. */
    public static @Nullable String checkChangeable(Draft draft, ElementRow row) {
        VertexLabelRule rule = row instanceof VertexRow ? draft.catalog().vertexLabel(row.label()) : null;
        return rule != null
                        && rule.frozen()
                        && draft.base().vertex(row.number()).exists()
                ? "The label '" + draft.catalog().names().vertexLabels().name(row.label()) + "' is static, so "
                        + row.describe() + " cannot change once it is committed"
                : null;
    }

    public static @Nullable String checkMultiplicity(Draft draft, EdgeRow edge, Multiplicity multiplicity) {
        return checkMultiplicity(Peers.in(draft), edge, multiplicity);
    }

    private static @Nullable String checkMultiplicity(Peers peers, EdgeRow edge, Multiplicity multiplicity) {
        if (multiplicity == Multiplicity.MULTI) {
            return null;
        }
        String rule = null;
        Direction end = Direction.OUT;
        if (multiplicity == Multiplicity.SIMPLE) {
            rule = peers.hasOtherEdge(edge, Direction.BOTH) ? "to the same vertex" : null;
        } else if (multiplicity != Multiplicity.ONE2MANY && peers.hasOtherEdge(edge, Direction.OUT)) {
            rule = "going out";
        } else if (multiplicity != Multiplicity.MANY2ONE && peers.hasOtherEdge(edge, Direction.IN)) {
            rule = "coming in";
            end = Direction.IN;
        }
        return rule == null
                ? null
                : "The edge label '" + peers.catalog().names().edgeLabels().name(edge.label()) + "' is " + multiplicity
                        + ", and vertex " + peers.idOfEnd(edge, end) + " has another such edge " + rule;
    }

    /** The number of the element's entries in an index and, if it is unique, that nobody shares one. */
    public static @Nullable String checkIndex(Draft draft, IndexDef index, ElementRow row) {
        return checkIndex(Peers.in(draft), index, row);
    }

    private static @Nullable String checkIndex(Peers peers, IndexDef index, ElementRow row) {
        String tooMany = checkCombinations(index, row);
        if (tooMany != null || !index.isUnique()) {
            return tooMany;
        }
        for (byte[] term : index.keys().stream().allMatch(key -> row.first(key) != Fields.NONE)
                ? IndexTerms.of(index, row)
                : List.<byte[]>of()) {
            ElementRow other = peers.withTerm(index, term)
                    .filter(found -> found.number() != row.number()
                            && index.keys().stream().allMatch(key -> sharedValue(row, found, key) != null))
                    .next();
            if (other != null) {
                String values = index.keys().stream()
                        .map(key -> peers.catalog().names().keys().name(key) + "="
                                + abbreviate(sharedValue(row, other, key)))
                        .collect(Collectors.joining(", "));
                return "The unique index '" + index.name() + "' has " + values + " for " + other.describe() + ", so "
                        + row.describe() + " cannot have it too";
            }
        }
        return null;
    }

    public static @Nullable String checkCombinations(IndexDef index, ElementRow row) {
        if (index.keys().size() == 1 || !index.covers(row.label())) {
            return null;
        }
        long combinations = 1;
        for (int key : index.keys()) {
            combinations = LongMath.saturatedMultiply(
                    combinations, Math.max(1, row.values(key).size()));
        }
        return combinations <= IndexTerms.MAX_COMBINATIONS
                ? null
                : "The values of " + row.describe() + " make more than " + IndexTerms.MAX_COMBINATIONS
                        + " combinations in the index '" + index.name() + "'";
    }

    /** Values that share a term are the same unless the term is too coarse to tell. */
    private static @Nullable Object sharedValue(ElementRow row, ElementRow other, int key) {
        List<Object> others = other.values(key);
        for (Object value : row.values(key)) {
            for (Object theirs : others) {
                boolean exact = Terms.isExact(value) || Instants.of(value) != null;
                if (exact
                        ? Arrays.equals(Terms.of(value), Terms.of(theirs))
                        : Objects.deepEquals(value, theirs) || Compare.eq.test(value, theirs)) {
                    return value;
                }
            }
        }
        return null;
    }

    /** Whether the values that an element holds under a key, also as a meta-property, fit the key's declaration. */
    public static @Nullable String checkKey(Catalog catalog, KeyRule rule, ElementRow row) {
        List<Object> values = row.values(rule.key());
        String name = catalog.names().keys().name(rule.key());
        boolean fits =
                switch (rule.cardinality()) {
                    case single -> values.size() <= 1;
                    case set ->
                        values.stream()
                                        .map(value -> ByteBuffer.wrap(Values.toBytes(value)))
                                        .distinct()
                                        .count()
                                == values.size();
                    case list -> true;
                };
        if (!fits) {
            return "The key '" + name + "' is " + rule.cardinality() + ", but " + row.describe() + " has "
                    + abbreviate(values);
        }
        ValueType type = rule.type();
        if (type == null) {
            return null;
        }
        if (row instanceof VertexRow vertex) {
            values.addAll(VertexField.metaValues(vertex, rule.key()));
        }
        return values.stream()
                .filter(value -> ValueType.of(value.getClass()) != type)
                .findFirst()
                .map(value -> "The key '" + name + "' takes " + type.javaClass().getSimpleName() + ", but "
                        + row.describe() + " has the " + value.getClass().getSimpleName() + " " + abbreviate(value))
                .orElse(null);
    }

    /** A value, short enough for a message. */
    public static String abbreviate(@Nullable Object value) {
        return Ascii.truncate(String.valueOf(value), 80, "...");
    }
}

package dev.cardea.management;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.SchemaViolationException;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.Dictionary;
import dev.cardea.catalog.EdgeLabelRule;
import dev.cardea.catalog.KeyRule;
import dev.cardea.catalog.Names;
import dev.cardea.catalog.VertexLabelRule;
import dev.cardea.codec.ValueType;
import dev.cardea.schema.Cardinality;
import dev.cardea.schema.Multiplicity;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.jspecify.annotations.Nullable;

/** A schema that is being edited. An edit that throws has changed nothing. */
final class Revision {
    private final Map<Integer, KeyRule> keys;
    private final Map<Integer, VertexLabelRule> vertexLabels;
    private final Map<Integer, EdgeLabelRule> edgeLabels;
    private final IndexRevision indexes;
    /** Dropped, but keeping their numbers until the end in case they are made again. */
    private final Set<TypeName> dropped = new LinkedHashSet<>();

    private Names names;
    private boolean namesChanged;

    /** @param names those of the catalog, to which it adds, or a copy of them */
    Revision(Catalog.Declarations start, Names names) {
        this.names = names;
        keys = new HashMap<>(start.keys());
        vertexLabels = new HashMap<>(start.vertexLabels());
        edgeLabels = new HashMap<>(start.edgeLabels());
        indexes = new IndexRevision(start, this::names);
    }

    /** One that leaves no trace in the graph's names. */
    static Revision trialOf(Catalog catalog) {
        return new Revision(catalog.declarations(), catalog.names().copy());
    }

    Names names() {
        return names;
    }

    IndexRevision indexes() {
        return indexes;
    }

    @Nullable
    KeyRule key(int number) {
        return keys.get(number);
    }

    @Nullable
    VertexLabelRule vertexLabel(int number) {
        return vertexLabels.get(number);
    }

    @Nullable
    EdgeLabelRule edgeLabel(int number) {
        return edgeLabels.get(number);
    }

    boolean isDeclared(Space space, int number) {
        return rules(space).containsKey(number);
    }

    /** Its number, or {@link Dictionary#UNKNOWN}. */
    int find(TypeName type) {
        return dropped.contains(type)
                ? Dictionary.UNKNOWN
                : type.space().in(names).find(type.name());
    }

    int number(TypeName type) {
        int number = find(type);
        checkArgument(number != Dictionary.UNKNOWN, "There is no %s", type);
        return number;
    }

    List<Integer> numbers(List<TypeName> types) {
        return types.stream().map(this::number).toList();
    }

    /** Makes a name known without declaring it. */
    @CanIgnoreReturnValue
    int mention(TypeName type) {
        validate(type.space(), type.name());
        namesChanged |= find(type) == Dictionary.UNKNOWN;
        int number = type.space().in(names).intern(type.name());
        dropped.remove(type);
        return number;
    }

    void declareKey(String name, @Nullable ValueType type, Cardinality cardinality) {
        int key = mentionUndeclared(new TypeName(Space.KEY, name));
        keys.put(key, new KeyRule(key, type, cardinality.convert()));
    }

    void declareVertexLabel(String name, boolean frozen) {
        int label = mentionUndeclared(new TypeName(Space.VERTEX_LABEL, name));
        vertexLabels.put(label, new VertexLabelRule(label, frozen, Set.of()));
    }

    void declareEdgeLabel(String name, Multiplicity multiplicity, boolean unidirected) {
        int label = mentionUndeclared(new TypeName(Space.EDGE_LABEL, name));
        edgeLabels.put(label, new EdgeLabelRule(label, multiplicity, unidirected, Set.of(), Set.of()));
    }

    /** Declares a label with no rules, unless it is declared. */
    @CanIgnoreReturnValue
    int ensureLabel(TypeName label) {
        if (!isDeclared(label.space(), find(label))) {
            if (label.space() == Space.VERTEX_LABEL) {
                declareVertexLabel(label.name(), false);
            } else {
                declareEdgeLabel(label.name(), Multiplicity.MULTI, false);
            }
        }
        return number(label);
    }

    void allowKeys(TypeName label, List<TypeName> allowed) {
        List<Integer> added = numbers(allowed);
        int number = ensureLabel(label);
        if (label.space() == Space.VERTEX_LABEL) {
            vertexLabels.computeIfPresent(
                    number, (unused, rule) -> new VertexLabelRule(number, rule.frozen(), union(rule.keys(), added)));
        } else {
            edgeLabels.computeIfPresent(
                    number, (unused, rule) -> with(rule, union(rule.keys(), added), rule.connections()));
        }
    }

    void allowConnection(TypeName label, TypeName from, TypeName to) {
        List<EdgeLabelRule.Connection> added =
                List.of(new EdgeLabelRule.Connection(ensureLabel(from), ensureLabel(to)));
        edgeLabels.computeIfPresent(
                ensureLabel(label), (unused, rule) -> with(rule, rule.keys(), union(rule.connections(), added)));
    }

    /** A name that was merely used may be taken; committing checks that no element still has it. */
    void rename(TypeName type, String newName) {
        int number = number(type);
        validate(type.space(), newName);
        TypeName target = new TypeName(type.space(), newName);
        int other = type.space().in(names).find(newName);
        if (other == number) {
            return;
        }
        if (isDeclared(type.space(), other)) {
            throw new SchemaViolationException("There already is a " + target);
        }
        indexes.requireNoneOn(target, other);
        replace(type.space(), type.space().in(names).renamed(number, newName));
        dropped.remove(target);
        forget(type.space(), other);
    }

    void drop(TypeName type) {
        rules(type.space()).remove(number(type));
        dropped.add(type);
    }

    /** Ends the editing. Returns {@code start} itself if nothing has changed. */
    Catalog finish(Catalog start) {
        for (TypeName type : dropped) {
            int number = type.space().in(names).find(type.name());
            indexes.requireNoneOn(type, number);
            replace(type.space(), type.space().in(names).renamed(number, null));
            forget(type.space(), number);
        }
        indexes.rebuildMixedOn(key -> !Objects.equals(typeOf(start.key(key)), typeOf(key(key))));
        Catalog.Declarations next =
                new Catalog.Declarations(keys, vertexLabels, edgeLabels, indexes.byId(), indexes.nextId());
        return !namesChanged && next.equals(start.declarations()) ? start : new Catalog(names, next);
    }

    private void replace(Space space, Dictionary next) {
        names = space.replace(names, next);
        namesChanged = true;
    }

    /** Takes a number that has lost its name out of the other declarations. */
    private void forget(Space space, int number) {
        if (space == Space.KEY) {
            vertexLabels.replaceAll((label, rule) ->
                    new VertexLabelRule(label, rule.frozen(), without(rule.keys(), key -> key == number)));
            edgeLabels.replaceAll(
                    (label, rule) -> with(rule, without(rule.keys(), key -> key == number), rule.connections()));
        } else if (space == Space.VERTEX_LABEL) {
            edgeLabels.replaceAll((label, rule) -> with(
                    rule,
                    rule.keys(),
                    without(rule.connections(), ends -> ends.outLabel() == number || ends.inLabel() == number)));
        }
    }

    private int mentionUndeclared(TypeName type) {
        validate(type.space(), type.name());
        if (isDeclared(type.space(), find(type))) {
            throw new SchemaViolationException("The " + type + " is already declared");
        }
        return mention(type);
    }

    private Map<Integer, ?> rules(Space space) {
        return switch (space) {
            case KEY -> keys;
            case VERTEX_LABEL -> vertexLabels;
            case EDGE_LABEL -> edgeLabels;
        };
    }

    private static void validate(Space space, String name) {
        if (space == Space.KEY) {
            ElementHelper.validateProperty(name, null);
        } else {
            ElementHelper.validateLabel(name);
        }
    }

    private static @Nullable ValueType typeOf(@Nullable KeyRule rule) {
        return rule == null ? null : rule.type();
    }

    private static EdgeLabelRule with(
            EdgeLabelRule rule, Set<Integer> keys, Set<EdgeLabelRule.Connection> connections) {
        return new EdgeLabelRule(rule.label(), rule.multiplicity(), rule.unidirected(), keys, connections);
    }

    private static <V> Set<V> union(Set<V> present, List<V> added) {
        return ImmutableSet.copyOf(Iterables.concat(present, added));
    }

    private static <V> Set<V> without(Set<V> present, Predicate<V> gone) {
        return present.stream().filter(gone.negate()).collect(ImmutableSet.toImmutableSet());
    }
}

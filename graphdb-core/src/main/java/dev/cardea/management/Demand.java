package dev.cardea.management;

import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.Dictionary;
import dev.cardea.catalog.EdgeLabelRule;
import dev.cardea.catalog.KeyRule;
import dev.cardea.catalog.Kind;
import dev.cardea.draft.Constraints;
import dev.cardea.draft.Draft;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Slots;
import dev.cardea.layout.VertexField;
import dev.cardea.layout.VertexRow;
import dev.cardea.schema.Multiplicity;
import dev.cardea.snapshot.Snapshot;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Something that a change of the schema asks of the elements that are already there. */
sealed interface Demand {
    /** The elements that it is about. */
    record Scope(Kind kind, int label) {
        boolean holds(ElementRow row) {
            return row.kind() == kind && (label == Slots.EVERY_LABEL || row.label() == label);
        }
    }

    Scope scope();

    /** A message for the user, or null if the element is in order. */
    @Nullable
    String brokenBy(Draft state, ElementRow row);

    /** A key's values have its type and cardinality. */
    record KeyFits(Scope scope, KeyRule rule) implements Demand {
        @Override
        public @Nullable String brokenBy(Draft state, ElementRow row) {
            return row instanceof EdgeRow && row.first(rule.key()) == Fields.NONE
                    ? null
                    : Constraints.checkKey(state.catalog(), rule, row);
        }
    }

    /** A label's edges keep to its multiplicity. */
    record MultiplicityHolds(Scope scope, Multiplicity multiplicity) implements Demand {
        @Override
        public @Nullable String brokenBy(Draft state, ElementRow row) {
            return Constraints.checkMultiplicity(state, (EdgeRow) row, multiplicity);
        }
    }

    /** Nothing has a key, not even as a meta-property. */
    record KeyUnused(Scope scope, int key) implements Demand {
        @Override
        public @Nullable String brokenBy(Draft state, ElementRow row) {
            boolean used = row.first(key) != Fields.NONE
                    || (row instanceof VertexRow vertex
                            && !VertexField.metaValues(vertex, key).isEmpty());
            return used ? stillOn(Space.KEY, key, state, row) : null;
        }
    }

    /** Nothing has a label. */
    record LabelUnused(Scope scope) implements Demand {
        @Override
        public String brokenBy(Draft state, ElementRow row) {
            return stillOn(Space.labelsOf(row.kind()), row.label(), state, row);
        }
    }

    /** What {@code next} asks and the latest state does not yet guarantee. For the committing thread only. */
    static Set<Demand> of(Snapshot latest, Catalog next) {
        Catalog present = latest.catalog();
        Set<Demand> demands = new LinkedHashSet<>();
        for (Kind kind : Kind.values()) {
            Scope all = new Scope(kind, Slots.EVERY_LABEL);
            lost(present.names().keys(), next.names().keys()).forEach(key -> demands.add(new KeyUnused(all, key)));
            lost(present.names().labels(kind), next.names().labels(kind))
                    .forEach(label -> demands.add(new LabelUnused(new Scope(kind, label))));
            for (KeyRule rule : next.declarations().keys().values()) {
                if (rule.key() <= present.names().keys().lastStored() && !rule.equals(present.key(rule.key()))) {
                    demands.add(new KeyFits(all, rule));
                }
            }
        }
        for (EdgeLabelRule rule : next.declarations().edgeLabels().values()) {
            if (rule.multiplicity() != Multiplicity.MULTI
                    && rule.multiplicity() != present.multiplicity(rule.label())
                    && rule.label() <= present.names().edgeLabels().lastStored()) {
                demands.add(new MultiplicityHolds(new Scope(Kind.EDGE, rule.label()), rule.multiplicity()));
            }
        }
        demands.removeIf(demand ->
                latest.head().tally(demand.scope().kind()).within(demand.scope().label()) == 0);
        return demands;
    }

    /** The numbers that lose their names. One that no commit has stored is on no element. */
    private static IntStream lost(Dictionary present, Dictionary next) {
        return IntStream.rangeClosed(1, present.lastStored())
                .filter(number -> present.nameIfAny(number) != null && next.nameIfAny(number) == null);
    }

    private static String stillOn(Space space, int number, Draft state, ElementRow row) {
        return "The " + space.describe(space.in(state.catalog().names()).name(number)) + " is still on "
                + row.describe();
    }
}

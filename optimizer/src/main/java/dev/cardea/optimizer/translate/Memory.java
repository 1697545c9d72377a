package dev.cardea.optimizer.translate;

import com.google.common.collect.Lists;
import dev.cardea.optimizer.flow.Modulator;
import dev.cardea.optimizer.flow.Place;
import dev.cardea.optimizer.flow.Remembered;
import dev.cardea.optimizer.flow.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.jspecify.annotations.Nullable;

/** What a run that keeps its own labels, path and sack has come past, as of the step that is being read. */
public final class Memory {
    /** An entry of the path. */
    record Entry(Place place, Set<String> labels) {}

    private final Predicate<String> isSideEffect;
    private final List<Entry> entries = new ArrayList<>();
    private final Set<Place> asked = new HashSet<>();
    private boolean pathKnown = true;
    private @Nullable Modulator sack;
    private int sacks;

    /** @param isSideEffect a side effect hides a label of the same name */
    Memory(Predicate<String> isSideEffect, @Nullable Object sack) {
        this.isSideEffect = isSideEffect;
        this.sack = sack == null ? null : new Modulator.Constant(sack);
    }

    /** @param alone false if the step may have added several entries to the path, or none */
    Place add(Shape shape, boolean alone) {
        Place place = new Place("#", entries.size(), shape);
        entries.add(new Entry(place, new LinkedHashSet<>(0)));
        pathKnown &= alone;
        return place;
    }

    void label(Step<?, ?> step) {
        if (Steps.isLabelled(step)) {
            entries.get(entries.size() - 1).labels().addAll(step.getLabels());
        }
    }

    /** The last place with a label, or null if there is none. */
    @Nullable
    Place ask(String label) {
        for (Entry entry : isSideEffect.test(label) ? List.<Entry>of() : Lists.reverse(entries)) {
            if (entry.labels().contains(label)) {
                asked.add(entry.place());
                return entry.place();
            }
        }
        return null;
    }

    /** Null if it depends on the data how long the path is. */
    @Nullable
    List<Entry> askPath() {
        if (!pathKnown) {
            return null;
        }
        entries.forEach(entry -> asked.add(entry.place()));
        return entries;
    }

    /** Null if there is none. */
    @Nullable
    Modulator sack() {
        return sack;
    }

    Place nextSack() {
        Place place = new Place("sack", sacks++, Shape.VALUE);
        asked.add(place);
        sack = new Remembered.At(place, Modulator.Token.SELF);
        return place;
    }

    boolean isAsked(Place place) {
        return asked.contains(place);
    }
}

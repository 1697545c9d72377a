package dev.cardea.faults;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A graph as plain maps: for each element's name, its label, ends and properties. It shares no code with the engine. */
final class Model {
    static final String LABEL = "~label";
    static final String OUT = "~out";
    static final String IN = "~in";

    /** One key of one element. */
    record Cell(String element, String key) {}

    /** Null is no value. */
    record Write(Cell cell, Object before, Object after) {}

    private final Map<String, Map<String, Object>> elements = new HashMap<>();
    private final List<Write> journal = new ArrayList<>();

    Object get(String element, String key) {
        return elements.getOrDefault(element, Map.of()).get(key);
    }

    void put(String element, String key, Object value) {
        Cell cell = new Cell(element, key);
        if (value != null || get(element, key) != null) {
            journal.add(new Write(cell, get(element, key), value));
            set(cell, value);
        }
    }

    void remove(String element) {
        List.copyOf(elements.get(element).keySet()).forEach(key -> put(element, key, null));
    }

    /** The names of the elements that pass a test, in order. */
    List<String> where(Predicate<Map<String, Object>> test) {
        List<String> names = new ArrayList<>();
        elements.forEach((name, cells) -> {
            if (test.test(cells)) {
                names.add(name);
            }
        });
        Collections.sort(names);
        return names;
    }

    List<String> where(String key, Object value) {
        return where(cells -> value.equals(cells.get(key)));
    }

    Map<String, Map<String, Object>> elements() {
        return elements;
    }

    /** Takes back the writes since the last call, and returns them. */
    List<Write> undo() {
        List<Write> writes = List.copyOf(journal);
        Lists.reverse(writes).forEach(write -> set(write.cell, write.before));
        journal.clear();
        return writes;
    }

    void set(Cell cell, Object value) {
        Map<String, Object> cells = elements.computeIfAbsent(cell.element, unused -> new HashMap<>());
        cells.compute(cell.key, (key, old) -> value);
        if (cells.isEmpty()) {
            elements.remove(cell.element);
        }
    }

    /** No property or edge outlives its element, no code is taken twice, and no vertex has two owners. */
    void assertConstraintsHold() {
        Set<Object> taken = new HashSet<>();
        elements.forEach((name, cells) -> {
            boolean sound = cells.containsKey(LABEL)
                    && (!cells.containsKey(OUT)
                            || (elements.containsKey(cells.get(OUT)) && elements.containsKey(cells.get(IN))))
                    && (!cells.containsKey("code") || taken.add(cells.get("code")))
                    && (!cells.get(LABEL).equals("owner") || taken.add(cells.get(OUT)));
            if (!sound) {
                throw new AssertionError("A constraint is broken by " + name + " " + cells);
            }
        });
    }
}

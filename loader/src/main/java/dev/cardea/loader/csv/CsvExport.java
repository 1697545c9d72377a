package dev.cardea.loader.csv;

import com.google.common.collect.Lists;
import dev.cardea.loader.records.FlatValues;
import dev.cardea.loader.records.TextIds;
import dev.cardea.loader.records.TextType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/** Writes vertices, or edges, as Gremlin CSV. A key gets a column for each type that it holds. */
public final class CsvExport {
    private static final String FORMAT = "CSV";

    /** @param isList whether the value is a {@code List} on an edge */
    private record Slot(String key, TextType type, boolean isList) {}

    private CsvExport() {}

    /**
     * Reads the elements twice: first for the columns, and to refuse what CSV cannot hold.
     *
     * @param onElement runs for each element in each pass
     */
    public static void write(
            Supplier<? extends Iterator<? extends Element>> elements,
            boolean areEdges,
            SafeCsvWriter out,
            Runnable onElement)
            throws IOException {
        Map<Slot, Boolean> holdsSeveral = new LinkedHashMap<>();
        elements.get().forEachRemaining(element -> {
            values(element)
                    .forEach((slot, values) ->
                            holdsSeveral.merge(slot, slot.isList() || values.size() > 1, (was, is) -> was || is));
            onElement.run();
        });
        List<String> titles =
                new ArrayList<>(areEdges ? List.of("~id", "~label", "~from", "~to") : List.of("~id", "~label"));
        holdsSeveral.forEach((slot, several) -> titles.add(Column.title(slot.key(), slot.type(), several)));
        out.writeRow(titles);
        elements.get().forEachRemaining(element -> {
            out.writeRow(row(element, holdsSeveral));
            onElement.run();
        });
        out.flush();
    }

    private static List<@Nullable Object> row(Element element, Map<Slot, Boolean> holdsSeveral) {
        List<@Nullable Object> row = new ArrayList<>();
        row.add(id(element));
        if (element instanceof Edge edge) {
            Collections.addAll(row, edge.label(), id(edge.outVertex()), id(edge.inVertex()));
        } else {
            row.add(Cells.join(List.of(element.label())));
        }
        Map<Slot, List<Object>> present = values(element);
        holdsSeveral.forEach((slot, several) -> {
            List<Object> values = present.get(slot);
            if (values == null) {
                row.add(null);
            } else if (values.size() == 1 && slot.type().isNumber()) {
                row.add(values.get(0));
            } else {
                row.add(
                        several
                                ? Cells.join(Lists.transform(values, slot.type()::format))
                                : slot.type().format(values.get(0)));
            }
        });
        return row;
    }

    private static Object id(Element element) {
        return TextIds.parse(TextIds.format(FORMAT, element));
    }

    private static Map<Slot, List<Object>> values(Element element) {
        Map<Slot, List<Object>> bySlot = new LinkedHashMap<>();
        Map<String, TextType> types = new HashMap<>();
        element.properties().forEachRemaining(property -> {
            String key = property.key();
            if (key.endsWith("\\") || key.strip().length() != key.length()) {
                throw FlatValues.refusal(FORMAT, "the name", property);
            }
            boolean isList = element instanceof Edge && property.value() instanceof List<?> list && !list.isEmpty();
            for (Object value : isList ? (List<?>) property.value() : List.of(property.value())) {
                TextType type = FlatValues.typeOf(FORMAT, property, value);
                if (types.computeIfAbsent(key, first -> type) != type) {
                    throw FlatValues.refusal(FORMAT, "the order of the differently typed values", property);
                }
                bySlot.computeIfAbsent(new Slot(key, type, isList), slot -> new ArrayList<>())
                        .add(value);
            }
        });
        return bySlot;
    }
}

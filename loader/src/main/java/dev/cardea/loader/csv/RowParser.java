package dev.cardea.loader.csv;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import com.google.common.primitives.Longs;
import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.EdgeRecord;
import dev.cardea.loader.records.FileFormat;
import dev.cardea.loader.records.Position;
import dev.cardea.loader.records.TextIds;
import dev.cardea.loader.records.TextType;
import dev.cardea.loader.records.VertexRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one table into records. A row that it cannot read is a {@link BadInputException}. */
final class RowParser {
    /** Where a vertex with several labels keeps them all. */
    private static final String LABELS = "labels";

    private static final Pattern TOTAL = Pattern.compile("(grand )?totals?:?|sum", Pattern.CASE_INSENSITIVE);

    private final Table table;
    private final CsvOptions options;
    private final Spelling spelling;
    private final List<Column> columns;
    private final String defaultLabel;
    private final int id;
    private final int label;
    private final int from;
    private final int to;
    private final boolean quotesEverything;
    private final int keyColumns;
    /** The keys that have a column for each of several types. */
    private final Set<String> repeatedKeys;

    private boolean followsNumberId;
    private boolean sawSeveralLabels;
    private @Nullable String pointedId;

    /** @param columns the table's columns; one without a type is text */
    RowParser(Table table, CsvOptions options, Spelling spelling, List<Column> columns) {
        this.table = table;
        this.options = options;
        this.spelling = spelling;
        this.columns = columns;
        Header header = table.header();
        id = header.indexOf(Role.ID);
        label = header.indexOf(Role.LABEL);
        from = header.indexOf(Role.FROM);
        to = header.indexOf(Role.TO);
        quotesEverything = table.quotesEverything();
        Multiset<String> keys = columns.stream()
                .map(Column::key)
                .filter(Objects::nonNull)
                .collect(ImmutableMultiset.toImmutableMultiset());
        keyColumns = keys.size();
        repeatedKeys = Set.copyOf(Sets.filter(keys.elementSet(), key -> keys.count(key) > 1));
        String usual = header.dialect() == Header.Dialect.PLAIN
                ? FileFormat.stem(table.path())
                : header.isEdges() ? Edge.DEFAULT_LABEL : Vertex.DEFAULT_LABEL;
        defaultLabel = Objects.requireNonNullElse(header.isEdges() ? options.edgeLabel : options.vertexLabel, usual);
    }

    String defaultLabel() {
        return defaultLabel;
    }

    /** What the user should know of the rows so far. */
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (sawSeveralLabels) {
            notes.add("a vertex with several labels got the first, and all of them in the property '" + LABELS + "'");
        }
        Optional.ofNullable(pointedId).ifPresent(notes::add);
        return notes;
    }

    VertexRecord vertex(Row row, Position position) {
        checkFit(row, position);
        Object vertexId = id < 0 ? null : id(row, id, position);
        List<String> labels = vertexLabels(row);
        if (followsNumberId
                && labels.isEmpty()
                && vertexId instanceof String text
                && TOTAL.matcher(text).matches()) {
            throw position.problem(
                    position.origin().id(),
                    BadInputException.quote(text) + " looks like a row of totals; remove it, or use --skip-bad");
        }
        followsNumberId = vertexId instanceof Long;
        List<VertexRecord.Value> properties = new ArrayList<>(keyColumns);
        readProperties(row, position, (column, value) -> {
            for (Object one : column.values() == Column.Values.ONE ? List.of(value) : (Collection<?>) value) {
                properties.add(new VertexRecord.Value(requireNonNull(column.key()), one));
            }
        });
        if (labels.size() > 1) {
            sawSeveralLabels = true;
            labels.forEach(name -> properties.add(new VertexRecord.Value(LABELS, name)));
        }
        return new VertexRecord(position, vertexId, labels.isEmpty() ? defaultLabel : labels.get(0), properties);
    }

    EdgeRecord edge(Row row, Position position) {
        checkFit(row, position);
        List<Map.Entry<String, Object>> properties = new ArrayList<>(keyColumns);
        readProperties(row, position, (column, value) -> {
            String key = requireNonNull(column.key());
            if (repeatedKeys.contains(key)
                    && properties.stream().anyMatch(earlier -> earlier.getKey().equals(key))) {
                throw position.problem(
                        column.place(), "an edge cannot have a second value for " + BadInputException.quote(key));
            }
            properties.add(Map.entry(key, value));
        });
        String edgeLabel = text(row, label);
        return new EdgeRecord(
                position,
                id < 0 ? null : id(row, id, position),
                Strings.isNullOrEmpty(edgeLabel) ? defaultLabel : edgeLabel,
                id(row, from, position),
                id(row, to, position),
                properties);
    }

    /** What a cell says, or null if it has no value. */
    @Nullable
    String text(Row row, int index) {
        if (index < 0 || index >= row.cells().size()) {
            return null;
        }
        String cell = row.cells().get(index);
        if (cell.isEmpty()) {
            return row.quoted().get(index) && !quotesEverything ? cell : null;
        }
        if (columns.get(index).role() == Role.PROPERTY && !options.nulls.isEmpty() && options.nulls.contains(cell)) {
            return null;
        }
        return table.header().dialect() == Header.Dialect.NEO4J ? cell : Cells.unguard(cell);
    }

    private void checkFit(Row row, Position position) {
        String misfit = table.misfit(row);
        if (misfit != null) {
            throw position.problem(misfit);
        }
    }

    private Object id(Row row, int index, Position position) {
        Column column = columns.get(index);
        String text = text(row, index);
        if (Strings.isNullOrEmpty(text)) {
            throw position.problem(column.place(), "the id is missing");
        }
        if (!column.idSpace().isEmpty()) {
            return column.idSpace() + ":" + text;
        }
        Header header = table.header();
        TextType asked = header.dialect() == Header.Dialect.PLAIN
                ? header.columns().get(index).type()
                : null;
        if (asked != null) {
            return asked == TextType.STRING
                    ? text
                    : value(text, asked == TextType.INT ? TextType.LONG : asked, column, position);
        }
        if (text.endsWith(".0") && pointedId == null && Longs.tryParse(text.substring(0, text.length() - 2)) != null) {
            pointedId = column.place() + " has ids such as " + BadInputException.quote(text) + ", which stay text"
                    + (header.dialect() == Header.Dialect.PLAIN
                            ? "; --type " + column.title() + "=long makes numbers of them"
                            : "");
        }
        return TextIds.parse(text);
    }

    private List<String> vertexLabels(Row row) {
        String text = text(row, label);
        if (Strings.isNullOrEmpty(text)) {
            return List.of();
        }
        List<String> labels =
                table.header().dialect() == Header.Dialect.PLAIN ? List.of(text) : items(row, label, text);
        return labels.size() == 1
                ? labels
                : labels.stream().filter(name -> !name.isEmpty()).distinct().toList();
    }

    private List<String> items(Row row, int index, String text) {
        List<String> items = Cells.split(text, options.listSeparator);
        return items.size() == 1 || row.quoted().get(index) ? items : Lists.transform(items, String::strip);
    }

    /** Passes on each cell's value, which is a collection in a list column. */
    private void readProperties(Row row, Position position, BiConsumer<Column, Object> consumer) {
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            String text = column.key() == null ? null : text(row, i);
            TextType type = Objects.requireNonNullElse(column.type(), TextType.STRING);
            // No bytes are written as the empty text, which for other types is no value.
            if (text == null || (text.isBlank() && !type.isText() && type != TextType.BINARY)) {
                continue;
            }
            if (column.values() == Column.Values.ONE) {
                consumer.accept(column, value(text, type, column, position));
            } else {
                Collection<Object> values =
                        column.values() == Column.Values.SET ? new LinkedHashSet<>() : new ArrayList<>();
                items(row, i, text).forEach(item -> values.add(value(item, type, column, position)));
                consumer.accept(column, values);
            }
        }
    }

    private Object value(String text, TextType type, Column column, Position position) {
        try {
            return spelling.parse(type.isText() ? text : text.strip(), type);
        } catch (IllegalArgumentException e) {
            throw position.problem(column.place(), String.valueOf(e.getMessage()));
        }
    }
}

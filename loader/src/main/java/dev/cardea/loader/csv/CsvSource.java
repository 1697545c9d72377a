package dev.cardea.loader.csv;

import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.InputFile;
import dev.cardea.loader.records.Position;
import dev.cardea.loader.records.RecordSink;
import dev.cardea.loader.records.RecordSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** One table of vertices or of edges. */
public final class CsvSource implements RecordSource {
    private final Table table;
    private final CsvOptions options;
    private final Spelling spelling;
    private final List<Column> columns;

    private final List<String> headerNotes = new ArrayList<>();

    private interface Reading<R> {
        R of(RowParser parser, Row row, Position position);
    }

    private CsvSource(Table table, CsvOptions options, KeyNames keys) {
        this.table = table;
        this.options = options;
        this.spelling = new Spelling(table, options);
        if (table.hasTitleRows()) {
            headerNotes.add("the header is on line " + table.headerLine() + ", and what is above it was skipped");
        }
        this.columns = keys.columns(table.header(), headerNotes::add);
    }

    /**
     * Reads the headers of all the tables of an import.
     *
     * @param groups for each table, a file with a header and any that go on under it
     * @param graphKeys the graph's keys, each with its declared type or else {@code Object}
     */
    public static List<CsvSource> of(
            List<List<InputFile>> groups, CsvOptions options, Map<String, Class<?>> graphKeys) {
        List<Table> tables =
                groups.stream().map(parts -> new Table(parts, options)).toList();
        checkColumnsExist(options, tables);
        KeyNames keys = new KeyNames(graphKeys, tables, options);
        return tables.stream().map(table -> new CsvSource(table, options, keys)).toList();
    }

    /** Refuses a column name in the options that none of the tables has, since it is most likely mistyped. */
    private static void checkColumnsExist(CsvOptions options, List<Table> tables) {
        Set<String> present = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        tables.forEach(table -> table.header()
                .columns()
                .forEach(column -> present.add(
                        Objects.requireNonNullElse(Column.parse(column.title()).key(), ""))));
        Map<String, Collection<String>> named = new LinkedHashMap<>();
        options.columns.forEach((role, names) -> named.put(role.flag, names));
        named.put("--type", options.types.keySet());
        named.forEach((flag, names) -> names.forEach(name -> {
            if (!present.contains(name.strip())) {
                throw new BadInputException(
                        flag + " names the column " + BadInputException.quote(name) + ", which none of the files has");
            }
        }));
    }

    @Override
    public void readVertices(RecordSink sink) {
        if (!table.header().isEdges()) {
            read(sink, RowParser::vertex, sink::vertex);
        }
    }

    @Override
    public void readEdges(RecordSink sink) {
        if (table.header().isEdges()) {
            read(sink, RowParser::edge, sink::edge);
        }
    }

    @Override
    public long bytesToRead() {
        return table.size() * (columns.stream().anyMatch(this::needsGuess) ? 2 : 1);
    }

    @Override
    public boolean hasIds() {
        return table.header().indexOf(Role.ID) >= 0;
    }

    private <R> void read(RecordSink sink, Reading<R> reading, Consumer<R> consumer) {
        RowParser parser = prepare(sink);
        long repeats = table.forEachRow(true, (row, position) -> {
            R record;
            try {
                record = reading.of(parser, row, position);
            } catch (BadInputException problem) {
                sink.reject(position, problem);
                return;
            }
            consumer.accept(record);
        });
        parser.notes().forEach(note -> note(sink, note));
        if (repeats > 0) {
            note(
                    sink,
                    "skipped " + repeats + (repeats == 1 ? " row that repeats" : " rows that repeat") + " the header");
        }
    }

    private void note(RecordSink sink, String note) {
        sink.note(table.path() + ": " + note);
    }

    /** Settles the types of plain columns, and says what was decided. */
    private RowParser prepare(RecordSink sink) {
        headerNotes.forEach(note -> note(sink, note));
        RowParser untyped = new RowParser(table, options, spelling, columns);
        Header header = table.header();
        if (header.dialect() != Header.Dialect.PLAIN) {
            return untyped;
        }
        List<Column> typed = new ArrayList<>(columns);
        List<String> described = new ArrayList<>();
        guessTypes(untyped).forEach((index, guess) -> {
            typed.set(index, columns.get(index).withType(guess.type()));
            Optional.ofNullable(guess.describe()).ifPresent(described::add);
        });
        note(
                sink,
                (header.isEdges()
                                ? "edges from " + header.place(Role.FROM) + " to " + header.place(Role.TO)
                                : "vertices")
                        + ", labelled "
                        + (header.indexOf(Role.LABEL) < 0
                                ? BadInputException.quote(untyped.defaultLabel())
                                : "by " + header.place(Role.LABEL))
                        + (hasIds() ? ", ids from " + header.place(Role.ID) : "")
                        + (described.isEmpty() ? "" : ", with " + String.join(", ", described)));
        return new RowParser(table, options, spelling, typed);
    }

    private Map<Integer, TypeGuess> guessTypes(RowParser cells) {
        Map<Integer, TypeGuess> guesses = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            if (needsGuess(columns.get(i))) {
                guesses.put(i, new TypeGuess(columns.get(i), spelling));
            }
        }
        if (!guesses.isEmpty()) {
            table.forEachRow(true, (row, position) -> {
                if (table.misfit(row) == null) {
                    guesses.forEach((index, guess) -> {
                        String text = cells.text(row, index);
                        if (text != null && !text.isBlank()) {
                            guess.add(text.strip(), position);
                        }
                    });
                }
            });
        }
        return guesses;
    }

    /** Gremlin CSV and Neo4j both say that a column without a type is text. */
    private boolean needsGuess(Column column) {
        return table.header().dialect() == Header.Dialect.PLAIN && column.key() != null && column.type() == null;
    }
}

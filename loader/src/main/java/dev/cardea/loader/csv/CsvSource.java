package dev.cardea.loader.csv;

import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.InputFile;
import dev.cardea.loader.records.Position;
import dev.cardea.loader.records.RecordSink;
import dev.cardea.loader.records.RecordSource;
import dev.cardea.loader.records.TextType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** One table of vertices or of edges. */
public final class CsvSource implements RecordSource {
    private final Table table;
    private final CsvOptions options;
    private final Spelling spelling;
    private final List<Column> columns;

    /**
     * Reads the header.
     *
     * @param parts a file with a header, and any that go on under it
     * @param declaredKeys the graph's declared keys and their types, which a column of that name takes
     */
    public CsvSource(List<InputFile> parts, CsvOptions options, Map<String, Class<?>> declaredKeys) {
        this.table = new Table(parts, options);
        this.options = options;
        this.spelling = new Spelling(table, options);
        this.columns = table.header().columns().stream()
                .map(column -> asDeclared(column, declaredKeys))
                .toList();
    }

    /** Refuses a column name in the options that none of the tables has, since it is most likely mistyped. */
    public static void checkColumnsExist(CsvOptions options, List<CsvSource> sources) {
        Set<String> present = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        sources.forEach(source -> source.columns.forEach(column -> present.add(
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
            RowParser parser = prepare(sink);
            read(sink, parser::vertex, sink::vertex);
            if (parser.sawSeveralLabels()) {
                sink.note(
                        table.path() + ": a vertex with several labels got the first, and all of them in the property '"
                                + RowParser.LABELS + "'");
            }
        }
    }

    @Override
    public void readEdges(RecordSink sink) {
        if (table.header().isEdges()) {
            read(sink, prepare(sink)::edge, sink::edge);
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

    private <R> void read(RecordSink sink, BiFunction<Row, Position, R> parser, Consumer<R> consumer) {
        table.forEachRow(true, (row, position) -> {
            R record;
            try {
                record = parser.apply(row, position);
            } catch (BadInputException problem) {
                sink.reject(position, problem);
                return;
            }
            consumer.accept(record);
        });
    }

    /** Settles the types of plain columns, and says what was decided. */
    private RowParser prepare(RecordSink sink) {
        if (table.hasTitleRows()) {
            sink.note(table.path() + ": the header is on line " + table.headerLine()
                    + ", and what is above it was skipped");
        }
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
        sink.note(table.path() + ": "
                + (header.isEdges()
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

    /** A column without a type takes that of the declared key with its name, in whatever case the header has it. */
    private Column asDeclared(Column column, Map<String, Class<?>> declaredKeys) {
        String written = column.key();
        if (written == null || column.type() != null) {
            return column;
        }
        String key = declaredKeys.containsKey(written)
                ? written
                : declaredKeys.keySet().stream()
                        .filter(written::equalsIgnoreCase)
                        .filter(name -> table.header().columns().stream().noneMatch(other -> name.equals(other.key())))
                        .min(Comparator.naturalOrder())
                        .orElse(written);
        Class<?> declared = declaredKeys.get(key);
        TextType type = declared == null ? null : TextType.of(declared);
        Column named = column.as(column.role(), key);
        // The key turns a date in any spelling into its own kind of moment.
        return type == null
                ? named
                : named.withType(type == TextType.JAVADATE || type == TextType.INSTANT ? TextType.DATE : type);
    }
}

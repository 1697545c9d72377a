package dev.cardea.loader.csv;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.FileFormat;
import dev.cardea.loader.records.InputFile;
import dev.cardea.loader.records.Position;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A header and the rows under it, which may go on in further files. */
final class Table {
    /** How far down the header may lie. */
    private static final int HEAD_ROWS = 50;

    private final List<InputFile> parts;
    private final CsvOptions options;
    private final Layout layout;

    /** One way to read the top of a file. */
    private record Layout(char delimiter, Row titles, Header header, int rowsAbove) {}

    /** Finds the delimiter and the header in the first file. */
    Table(List<InputFile> parts, CsvOptions options) {
        this.parts = parts;
        this.options = options;
        this.layout = findLayout(parts.get(0).unmetered(), options);
        String fault = header().fault();
        if (fault != null) {
            throw new Position(origin(parts.get(0)), headerLine()).problem(fault);
        }
    }

    Path path() {
        return parts.get(0).path();
    }

    Header header() {
        return layout.header();
    }

    char delimiter() {
        return layout.delimiter();
    }

    long headerLine() {
        return layout.titles().line();
    }

    boolean hasTitleRows() {
        return layout.rowsAbove() > 0;
    }

    /** Whether every cell is in quotes, so that {@code ""} is how the file writes no value. */
    boolean quotesEverything() {
        return layout.titles().quoted().cardinality() >= header().width();
    }

    long size() {
        return parts.stream().mapToLong(InputFile::size).sum();
    }

    /** Returns how many rows it left out because they repeat the header, as in files that were joined. */
    @CanIgnoreReturnValue
    long forEachRow(boolean isProgress, BiConsumer<Row, Position> consumer) {
        long[] headers = {0};
        for (int i = 0; i < parts.size(); i++) {
            InputFile part = parts.get(i);
            Position.Origin origin = origin(part);
            long headerLine = i == 0 ? headerLine() : 0;
            new RowReader(isProgress ? part : part.unmetered(), options.encoding, delimiter())
                    .read((int) Math.max(0, headerLine - 1), row -> {
                        if (row.line() == headerLine
                                || row.cells().equals(layout.titles().cells())) {
                            headers[0]++;
                        } else {
                            consumer.accept(row, new Position(origin, row.line(), row.cells()));
                        }
                        return true;
                    });
        }
        return headers[0] - 1;
    }

    /** Why a row does not fit under the header, or null if it does. */
    @Nullable
    String misfit(Row row) {
        int cells = row.cells().size();
        while (cells > header().columns().size() && row.cells().get(cells - 1).isEmpty()) {
            cells--;
        }
        if (cells >= header().width() && cells <= header().columns().size()) {
            return null;
        }
        return "the row has " + cells + (cells == 1 ? " cell" : " cells") + " and the header has " + header().width()
                + (cells < header().width()
                        ? "; is the file cut off?"
                        : "; a value with the delimiter in it needs quotes");
    }

    private Position.Origin origin(InputFile part) {
        return new Position.Origin(
                part.path(), header().place(Role.ID), header().place(Role.FROM), header().place(Role.TO));
    }

    private static Layout findLayout(InputFile file, CsvOptions options) {
        String usual = FileFormat.of(file.path()) == FileFormat.TSV ? "\t,;|" : ",;\t|";
        String delimiters = options.delimiter == null ? usual : options.delimiter.toString();
        List<Layout> named = new ArrayList<>();
        List<Layout> unnamed = new ArrayList<>();
        BadInputException unreadable = null;
        for (char delimiter : Lists.charactersOf(delimiters)) {
            List<Row> head = new ArrayList<>();
            try {
                new RowReader(file, options.encoding, delimiter)
                        .read(options.skipLines, row -> head.add(row) && head.size() < HEAD_ROWS);
            } catch (BadInputException e) {
                // The wrong delimiter leaves quotes in odd places. With the right one, the import meets this again.
                unreadable = unreadable == null ? e : unreadable;
            }
            addCandidates(head, delimiter, options, named, unnamed);
        }
        Comparator<Layout> narrowness =
                Comparator.comparingInt(layout -> -layout.titles().filled());
        if (!named.isEmpty()) {
            return Collections.min(
                    named,
                    Comparator.<Layout>comparingLong(layout -> layout.titles().line())
                            .thenComparing(narrowness));
        }
        if (unnamed.isEmpty()) {
            throw unreadable != null ? unreadable : new BadInputException(file.path() + ": the file is empty");
        }
        Layout widest = Collections.min(unnamed, narrowness);
        if (options.generateVertexIds) {
            return widest;
        }
        throw new BadInputException(
                file.path() + ", line " + widest.titles().line() + ": found no column of ids or of edge ends in "
                        + BadInputException.quote(
                                String.join(", ", widest.titles().cells()))
                        + "; name them with --id, or --from and --to, or use --generate-vertex-ids; --skip-lines skips what is above the header");
    }

    /** A plain header is wider than the titles above it, which keeps a data row that says "id" from passing for one. */
    private static void addCandidates(
            List<Row> head, char delimiter, CsvOptions options, List<Layout> named, List<Layout> unnamed) {
        int widestOfAll = head.stream().mapToInt(Row::filled).max().orElse(0);
        int widestAbove = 0;
        for (int i = 0; i < head.size(); i++) {
            Row row = head.get(i);
            Layout layout = new Layout(delimiter, row, Header.parse(row.cells(), options), i);
            boolean isWidest = row.filled() > widestAbove;
            if (layout.header().namesElements() && (isWidest || layout.header().dialect() != Header.Dialect.PLAIN)) {
                named.add(layout);
                return;
            }
            if (widestAbove * 2 <= widestOfAll && row.filled() * 2 > widestOfAll) {
                unnamed.add(layout);
            }
            widestAbove = Math.max(widestAbove, row.filled());
        }
    }
}

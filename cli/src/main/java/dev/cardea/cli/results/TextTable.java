package dev.cardea.cli.results;

import com.google.common.base.Splitter;
import dev.cardea.cli.console.Console;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/** Prints results in aligned columns, a page at a time so that memory stays small. */
final class TextTable {
    private static final int PAGE_ROWS = 1000;

    /** A longer cell sticks out rather than widening every row. */
    private static final int WIDEST_COLUMN = 60;

    private TextTable() {}

    static void print(Iterator<?> results, Writer out) throws IOException {
        while (results.hasNext()) {
            ResultRows page = new ResultRows();
            for (int i = 0; i < PAGE_ROWS && results.hasNext(); i++) {
                page.add(results.next());
            }
            if (page.hasNamedColumns() && !page.columns().isEmpty()) {
                printPage(page, out);
            } else {
                for (List<@Nullable Object> row : page.cells()) {
                    printAlone(row.isEmpty() ? "{}" : String.valueOf(row.get(0)), out);
                }
            }
        }
    }

    /** With no columns to keep aligned, a plan or a profile keeps its lines. */
    private static void printAlone(String text, Writer out) throws IOException {
        for (String line : Splitter.on('\n').split(text)) {
            out.write(Console.printable(line) + "\n");
        }
    }

    private static void printPage(ResultRows page, Writer out) throws IOException {
        List<List<? extends @Nullable Object>> lines = new ArrayList<>();
        lines.add(page.columns());
        lines.addAll(page.cells());
        int[] widths = new int[page.columns().size()];
        for (List<? extends @Nullable Object> line : lines) {
            Arrays.setAll(widths, i -> Math.max(widths[i], Math.min(WIDEST_COLUMN, width(text(line.get(i))))));
        }
        lines.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
        for (List<? extends @Nullable Object> line : lines) {
            StringJoiner cells = new StringJoiner("  ");
            for (int i = 0; i < widths.length; i++) {
                String text = text(line.get(i));
                String padding = " ".repeat(Math.max(0, widths[i] - width(text)));
                cells.add(line.get(i) instanceof Number ? padding + text : text + padding);
            }
            out.write(cells.toString().stripTrailing() + "\n");
        }
    }

    private static String text(@Nullable Object cell) {
        return cell == null ? "" : Console.printable(cell.toString());
    }

    private static int width(String text) {
        return text.codePoints()
                .map(character -> Math.max(0, WCWidth.wcwidth(character)))
                .sum();
    }
}

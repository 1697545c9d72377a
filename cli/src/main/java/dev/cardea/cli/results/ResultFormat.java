package dev.cardea.cli.results;

import com.google.common.base.Ascii;
import dev.cardea.loader.csv.SafeCsvWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.Iterator;

/** How results are printed. All but CSV, whose header needs every row, print as the results come. */
public enum ResultFormat {
    /** One result a line, as its {@code toString()}. */
    LINES,
    /** Maps and elements in aligned columns. */
    TABLE,
    /** One array of plain JSON values. */
    JSON,
    /** The table's columns, safe to open in a spreadsheet. */
    CSV;

    public void print(Iterator<?> results, Writer out) throws IOException {
        try {
            switch (this) {
                case LINES -> printLines(results, out);
                case TABLE -> TextTable.print(results, out);
                case JSON -> JsonResults.print(results, out);
                case CSV -> printCsv(results, out);
            }
        } finally {
            out.flush();
        }
    }

    private static void printLines(Iterator<?> results, Writer out) throws IOException {
        while (results.hasNext()) {
            out.write(ResultRows.text(results.next()));
            out.write('\n');
        }
    }

    private static void printCsv(Iterator<?> results, Writer out) throws IOException {
        ResultRows rows = new ResultRows();
        results.forEachRemaining(rows::add);
        if (!rows.columns().isEmpty()) {
            SafeCsvWriter csv = new SafeCsvWriter(out, ',');
            csv.writeRow(rows.columns());
            rows.cells().forEach(csv::writeRow);
            csv.flush();
        }
    }

    @Override
    public String toString() {
        return Ascii.toLowerCase(name());
    }
}

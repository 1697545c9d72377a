package dev.cardea.loader.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.Flushable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows that a spreadsheet shows without running anything, and that an import reads back exactly. */
public final class SafeCsvWriter implements Flushable {
    private static final QuoteStrategy WHAT_AN_IMPORT_WOULD_CHANGE = new QuoteStrategy() {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
            // Some spreadsheets divide cells at semicolons and tabs whatever the file uses.
            return value.indexOf(';') >= 0
                    || value.indexOf('\t') >= 0
                    || value.strip().length() != value.length();
        }
    };

    private final CsvWriter csv;

    public SafeCsvWriter(Writer out, char delimiter) {
        csv = CsvWriter.builder()
                .fieldSeparator(delimiter)
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(WHAT_AN_IMPORT_WOULD_CHANGE)
                .build(out);
    }

    /** Writes null as an empty cell, the empty text as {@code ""}, a number as it is, and anything else as guarded text. */
    public void writeRow(List<? extends @Nullable Object> cells) {
        CsvWriter.CsvWriterRecord row = csv.writeRecord();
        for (Object cell : cells) {
            if (cell == null) {
                row.writeField(null);
            } else {
                String text = cell.toString();
                row.writeField(cell instanceof Number && !text.equals("-Infinity") ? text : Cells.guard(text));
            }
        }
        row.endRecord();
    }

    @Override
    public void flush() throws IOException {
        csv.flush();
    }
}

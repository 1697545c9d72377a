package dev.cardea.loader.csv;

import static com.google.common.base.Preconditions.checkArgument;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record of a table.
 *
 * @param cells without the spaces around them, unless those were in quotes
 * @param quoted which cells were in quotes, which tells the empty text from no value
 */
record Row(long line, List<String> cells, BitSet quoted) {
    /** How many cells hold something. */
    int filled() {
        int filled = 0;
        for (String cell : cells) {
            filled += cell.isEmpty() ? 0 : 1;
        }
        return filled;
    }

    /** Makes rows of the parser's events, leaving out those with nothing in them. */
    static final class Collector extends AbstractBaseCsvCallbackHandler<Row> {
        private static final int MAX_CELLS = 100_000;
        private static final BitSet NONE_QUOTED = new BitSet();

        private List<String> cells = new ArrayList<>();
        private BitSet quoted = new BitSet();

        /** Where the row that is being read starts. */
        long line() {
            return Math.max(1, getStartingLineNumber());
        }

        @Override
        protected void handleBegin(long line) {
            cells = new ArrayList<>(cells.size());
            quoted = NONE_QUOTED;
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean isQuoted) {
            checkArgument(index < MAX_CELLS, "the row has more than %s cells", MAX_CELLS);
            String text = length == 0 ? "" : new String(buffer, offset, length);
            cells.add(isQuoted ? text : text.strip());
            if (isQuoted) {
                quoted = quoted.isEmpty() ? new BitSet() : quoted;
                quoted.set(index);
            }
        }

        @Override
        protected @Nullable Row buildRecord() {
            Row row = new Row(getStartingLineNumber(), cells, quoted);
            return row.filled() == 0 ? null : row;
        }
    }
}

package dev.cardea.loader.csv;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The two escapes within a cell: of formulas, and of the separator in a list. */
final class Cells {
    private static final CharMatcher STARTS_FORMULA =
            CharMatcher.anyOf("=+-@\t\r\n＝＋－＠").precomputed();

    private Cells() {}

    /** Puts an apostrophe before text that a spreadsheet would run, and before text that looks as if that had been done. */
    static String guard(String text) {
        return looksLikeFormula(text) ? "'" + text : text;
    }

    static String unguard(String cell) {
        return cell.startsWith("'") && looksLikeFormula(cell) ? cell.substring(1) : cell;
    }

    private static boolean looksLikeFormula(String text) {
        int first = 0;
        while (first < text.length() && (text.charAt(first) == '\'' || text.charAt(first) == ' ')) {
            first++;
        }
        return first < text.length() && STARTS_FORMULA.matches(text.charAt(first));
    }

    /**
     * Splits a list. A backslash keeps the separator after it in the value. Backslashes mean themselves everywhere else,
     * so only those right before a separator are doubled.
     */
    static List<String> split(String cell, char separator) {
        if (cell.indexOf(separator) < 0) {
            return List.of(cell);
        }
        List<String> items = new ArrayList<>();
        StringBuilder item = new StringBuilder();
        int backslashes = 0;
        for (int i = 0; i < cell.length(); i++) {
            char next = cell.charAt(i);
            if (next == separator) {
                item.setLength(item.length() - (backslashes + 1) / 2);
            }
            if (next == separator && backslashes % 2 == 0) {
                items.add(item.toString());
                item.setLength(0);
            } else {
                item.append(next);
            }
            backslashes = next == '\\' ? backslashes + 1 : 0;
        }
        items.add(item.toString());
        return items;
    }

    /** The cell that {@link #split} turns into these items, at semicolons. */
    static String join(List<String> items) {
        StringBuilder cell = new StringBuilder();
        for (Iterator<String> rest = items.iterator(); rest.hasNext(); ) {
            String item = rest.next();
            int backslashes = 0;
            for (int i = 0; i < item.length(); i++) {
                char next = item.charAt(i);
                if (next == ';') {
                    cell.append("\\".repeat(backslashes + 1));
                }
                cell.append(next);
                backslashes = next == '\\' ? backslashes + 1 : 0;
            }
            if (rest.hasNext()) {
                cell.append("\\".repeat(backslashes)).append(';');
            }
        }
        return cell.toString();
    }
}

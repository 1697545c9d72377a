package dev.cardea.cli.shell;

import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.Parser;

/** Tells JLine whether an entry needs another line, and which word the cursor is in. */
final class EntryParser implements Parser {
    /**
     * An entry, and the word that ends at the cursor.
     *
     * @param isQuoted whether the cursor is inside a string, in which case the word is all of the string so far
     */
    record Entry(String line, int cursor, String word, boolean isQuoted) implements CompletingParsedLine {
        String beforeWord() {
            return line.substring(0, cursor - word.length());
        }

        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }

    @Override
    public Entry parse(String line, int cursor, ParseContext context) {
        // An empty line ends an entry that would otherwise never be whole.
        if (context == ParseContext.ACCEPT_LINE && !line.endsWith("\n") && !Shell.isComplete(line)) {
            throw new EOFError(-1, -1, "The entry goes on");
        }
        int quote = openQuote(line, cursor);
        int start = cursor;
        while (start > 0
                && (Character.isJavaIdentifierPart(line.charAt(start - 1)) || (start == 1 && line.charAt(0) == ':'))) {
            start--;
        }
        return new Entry(line, cursor, line.substring(quote >= 0 ? quote + 1 : start, cursor), quote >= 0);
    }

    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }

    /** Where the string that is open at the cursor starts, or -1. */
    private static int openQuote(String line, int cursor) {
        int quote = -1;
        boolean isEscaped = false;
        for (int i = 0; i < cursor; i++) {
            char next = line.charAt(i);
            if (quote < 0 && (next == '\'' || next == '"')) {
                quote = i;
            } else if (quote >= 0 && next == line.charAt(quote) && !isEscaped) {
                quote = -1;
            }
            isEscaped = next == '\\' && !isEscaped;
        }
        return quote;
    }
}

package dev.cardea.attribute;

import java.util.ArrayList;
import java.util.List;

/** Splits text into words, in the one way that scans and every search backend share. */
public final class Tokenizer {
    private static final int FIRST_IDEOGRAPH = 0x3006;

    private final String text;
    private int start;
    private int end;

    private Tokenizer(String text) {
        this.text = text;
    }

    /** The runs of letters and digits, in lower case whatever the locale. Each ideograph is a word of its own. */
    public static List<String> tokens(String text) {
        List<String> tokens = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        for (Tokenizer words = new Tokenizer(text); words.next(); word.setLength(0)) {
            for (int at = words.start; at < words.end; at += Character.charCount(text.codePointAt(at))) {
                word.appendCodePoint(Character.toLowerCase(text.codePointAt(at)));
            }
            tokens.add(word.toString());
        }
        return tokens;
    }

    /** Whether a token is among a text's {@link #tokens}, without making them. */
    static boolean hasToken(String text, String token) {
        Tokenizer words = new Tokenizer(text);
        while (words.next()) {
            if (words.is(token)) {
                return true;
            }
        }
        return false;
    }

    private boolean next() {
        start = end;
        while (end < text.length()) {
            int codePoint = text.codePointAt(end);
            boolean ideograph = codePoint >= FIRST_IDEOGRAPH && Character.isIdeographic(codePoint);
            boolean joins = !ideograph && Character.isLetterOrDigit(codePoint);
            if (!joins && start < end) {
                return true;
            }
            end += Character.charCount(codePoint);
            if (ideograph) {
                return true;
            }
            start = joins ? start : end;
        }
        return start < end;
    }

    /** Lower case takes as many chars as upper. */
    private boolean is(String token) {
        if (end - start != token.length()) {
            return false;
        }
        for (int at = 0; at < token.length(); at += Character.charCount(token.codePointAt(at))) {
            if (Character.toLowerCase(text.codePointAt(start + at)) != token.codePointAt(at)) {
                return false;
            }
        }
        return true;
    }
}

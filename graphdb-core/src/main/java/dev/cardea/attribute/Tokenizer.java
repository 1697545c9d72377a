package dev.cardea.attribute;

import java.util.ArrayList;
import java.util.List;

/** Splits text into words, in the one way that scans and every search backend share. */
public final class Tokenizer {
    private static final int FIRST_IDEOGRAPH = 0x3006;

    private Tokenizer() {}

    /** The runs of letters and digits, in lower case whatever the locale. Each ideograph is a word of its own. */
    public static List<String> tokens(String text) {
        List<String> tokens = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        for (int at = 0; at < text.length(); ) {
            int codePoint = text.codePointAt(at);
            at += Character.charCount(codePoint);
            if (codePoint >= FIRST_IDEOGRAPH && Character.isIdeographic(codePoint)) {
                finish(word, tokens);
                tokens.add(Character.toString(codePoint));
            } else if (Character.isLetterOrDigit(codePoint)) {
                word.appendCodePoint(Character.toLowerCase(codePoint));
            } else {
                finish(word, tokens);
            }
        }
        finish(word, tokens);
        return tokens;
    }

    private static void finish(StringBuilder word, List<String> tokens) {
        if (!word.isEmpty()) {
            tokens.add(word.toString());
            word.setLength(0);
        }
    }
}

package dev.cardea.config;

import com.google.common.base.Ascii;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what somebody probably meant to type. */
public final class Spelling {
    /** Longer text is no slip of the finger, and comparing all of it would be slow. */
    private static final int MAX_CHARS = 200;

    private Spelling() {}

    /** The choice that the fewest edits lead to, whatever the case; of several, the first in the alphabet. */
    public static String nearest(String typed, Collection<String> choices) {
        String start = Ascii.toLowerCase(Ascii.truncate(typed, MAX_CHARS, ""));
        return Collections.min(
                choices,
                Comparator.<String>comparingInt(choice ->
                                LevenshteinDistance.getDefaultInstance().apply(start, Ascii.toLowerCase(choice)))
                        .thenComparing(Comparator.naturalOrder()));
    }
}

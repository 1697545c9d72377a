package dev.cardea.attribute;

import dev.cardea.LimitException;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/** Matches whole strings against a Java regular expression, and gives up when its thread is interrupted. */
final class Regex implements Predicate<String> {
    private final Pattern pattern;

    Regex(String regex) {
        try {
            pattern = Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "Not a regular expression: " + e.getDescription() + " near index " + e.getIndex(), e);
        }
    }

    @Override
    public boolean test(String value) {
        try {
            return pattern.matcher(new Watched(value)).matches();
        } catch (StackOverflowError e) {
            // The JDK's matcher recurses for each repetition of a group, and has no other way to say so.
            throw new LimitException("A regular expression repeats a group too often on a value of " + value.length()
                    + " characters; use a character class or a possessive quantifier");
        }
    }

    /** Reading its input is the one thing that a backtracking matcher lets others see. */
    private static final class Watched implements CharSequence {
        private static final int READS_BETWEEN_CHECKS = 4096;

        private final String text;
        private int reads;

        Watched(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (++reads % READS_BETWEEN_CHECKS == 0 && Thread.interrupted()) {
                throw new TraversalInterruptedException();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}

package dev.cardea.attribute;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Builds the test of each text predicate, doing once whatever depends on the query alone. */
final class TextTests {
    /** Up to this many, reading the text once for each beats making a set of its words. */
    private static final int FEW_WORDS = 4;

    private TextTests() {}

    static Predicate<String> words(String query) {
        List<String> wanted = Tokenizer.tokens(query);
        if (wanted.size() > FEW_WORDS) {
            return value -> new HashSet<>(Tokenizer.tokens(value)).containsAll(wanted);
        }
        return value -> !wanted.isEmpty() && !any(wanted, word -> !Tokenizer.hasToken(value, word));
    }

    static Predicate<String> wordPrefixes(String query) {
        return query.isBlank() ? someWord(word -> true) : eachWord(query, TextTests::prefix);
    }

    static Predicate<String> nearWords(String query) {
        return eachWord(query, TextTests::near);
    }

    static Predicate<String> phrase(String query) {
        List<String> wanted = Tokenizer.tokens(query);
        return value -> !wanted.isEmpty() && Collections.indexOfSubList(Tokenizer.tokens(value), wanted) >= 0;
    }

    static Predicate<String> someWord(Predicate<String> test) {
        return value -> any(Tokenizer.tokens(value), test);
    }

    static Predicate<String> prefix(String prefix) {
        return value -> value.startsWith(prefix);
    }

    static Predicate<String> near(String query) {
        int budget = Text.editBudget(query);
        return value -> withinEdits(value.strip(), 0, query, 0, budget);
    }

    private static Predicate<String> eachWord(String query, Function<String, Predicate<String>> testOfWord) {
        List<Predicate<String>> tests =
                Tokenizer.tokens(query).stream().distinct().map(testOfWord).toList();
        return value -> {
            List<String> words = Tokenizer.tokens(value);
            for (Predicate<String> test : tests) {
                if (!any(words, test)) {
                    return false;
                }
            }
            return !tests.isEmpty();
        };
    }

    private static boolean any(List<String> words, Predicate<String> test) {
        for (String word : words) {
            if (test.test(word)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Whether so many insertions, deletions, substitutions and swaps of code points turn the rest of one string into
     * the rest of the other. With a budget of two, trying each edit at the first difference beats filling a table.
     */
    private static boolean withinEdits(String left, int leftFrom, String right, int rightFrom, int budget) {
        int i = leftFrom;
        int j = rightFrom;
        while (i < left.length() && j < right.length() && left.codePointAt(i) == right.codePointAt(j)) {
            i = next(left, i);
            j = next(right, j);
        }
        if (i == left.length() || j == right.length()) {
            return left.codePointCount(i, left.length()) + right.codePointCount(j, right.length()) <= budget;
        }
        if (budget == 0) {
            return false;
        }
        int nextI = next(left, i);
        int nextJ = next(right, j);
        boolean swapped = nextI < left.length()
                && nextJ < right.length()
                && left.codePointAt(i) == right.codePointAt(nextJ)
                && left.codePointAt(nextI) == right.codePointAt(j);
        return withinEdits(left, nextI, right, nextJ, budget - 1)
                || withinEdits(left, nextI, right, j, budget - 1)
                || withinEdits(left, i, right, nextJ, budget - 1)
                || (swapped && withinEdits(left, next(left, nextI), right, next(right, nextJ), budget - 1));
    }

    private static int next(String text, int at) {
        return at + Character.charCount(text.codePointAt(at));
    }
}

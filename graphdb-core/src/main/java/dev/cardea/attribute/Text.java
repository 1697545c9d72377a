package dev.cardea.attribute;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CaseFormat;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.util.concurrent.UncheckedExecutionException;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.jspecify.annotations.Nullable;

/**
 * Predicates on strings. The {@code CONTAINS} forms look at a value's {@linkplain Tokenizer words} and ignore case;
 * the others look at the whole value and mind it. A value that is not a string fails a predicate and its {@code NOT_}
 * form alike, so that form is not the same as {@link P#negate()}.
 */
public enum Text implements CardeaP.Kind {
    /** Every word of the query is a word of the value. */
    CONTAINS,
    /** Every word of the query starts some word of the value. */
    CONTAINS_PREFIX,
    /** Some lower-cased word of the value matches a Java regular expression. */
    CONTAINS_REGEX,
    /** Every word of the query is within its {@link #editBudget} of some word of the value. */
    CONTAINS_FUZZY,
    /** The words of the query follow one another in the value. */
    CONTAINS_PHRASE,
    /** The value starts with the stripped query. */
    PREFIX,
    /** The value matches a Java regular expression. */
    REGEX,
    /** The stripped value is within the stripped query's {@link #editBudget} of it. */
    FUZZY,
    NOT_CONTAINS,
    NOT_CONTAINS_PREFIX,
    NOT_CONTAINS_REGEX,
    NOT_CONTAINS_FUZZY,
    NOT_CONTAINS_PHRASE,
    NOT_PREFIX,
    NOT_REGEX,
    NOT_FUZZY;

    private static final int MAX_CACHED_CHARS = 1 << 20;
    private static final int CHARS_PER_ENTRY = 1000;

    /** TinkerPop's own wrappers, such as its negation, call {@link #test} with the query once for each value. */
    private static final LoadingCache<Query, Predicate<@Nullable Object>> PREPARED = CacheBuilder.newBuilder()
            .maximumWeight(MAX_CACHED_CHARS)
            .weigher((Query query, Predicate<@Nullable Object> test) ->
                    CHARS_PER_ENTRY + query.text().length())
            .build(CacheLoader.from(query -> query.kind().against(query.text())));

    private record Query(Text kind, String text) {}

    private final String predicateName = "text" + CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, name());

    @Override
    public boolean test(@Nullable Object value, Object query) {
        try {
            return PREPARED.getUnchecked(new Query(this, operand(query))).test(value);
        } catch (UncheckedExecutionException e) {
            throw new IllegalArgumentException(requireNonNull(e.getCause()).getMessage(), e);
        }
    }

    @Override
    public String operand(@Nullable Object given) {
        if (given instanceof String query) {
            return query;
        }
        throw new IllegalArgumentException(this + " needs a string, not " + given);
    }

    @Override
    public Predicate<@Nullable Object> against(Object operand) {
        String query = operand(operand);
        Predicate<String> test =
                switch (this) {
                    case CONTAINS, NOT_CONTAINS -> TextTests.words(query);
                    case CONTAINS_PREFIX, NOT_CONTAINS_PREFIX -> TextTests.wordPrefixes(query);
                    case CONTAINS_REGEX, NOT_CONTAINS_REGEX -> TextTests.someWord(new Regex(query));
                    case CONTAINS_FUZZY, NOT_CONTAINS_FUZZY -> TextTests.nearWords(query);
                    case CONTAINS_PHRASE, NOT_CONTAINS_PHRASE -> TextTests.phrase(query);
                    case PREFIX, NOT_PREFIX -> TextTests.prefix(query.strip());
                    case REGEX, NOT_REGEX -> new Regex(query);
                    case FUZZY, NOT_FUZZY -> TextTests.near(query.strip());
                };
        boolean wanted = !name().startsWith("NOT_");
        return value -> value instanceof String text && test.test(text) == wanted;
    }

    @Override
    public String toString() {
        return predicateName;
    }

    /** How many edits a fuzzy query forgives: none up to two code points, one up to five, and two from six. */
    public static int editBudget(String query) {
        return Math.min(2, query.codePointCount(0, query.length()) / 3);
    }

    public static <V> P<V> textContains(Object query) {
        return CardeaP.of(CONTAINS, query);
    }

    public static <V> P<V> textNotContains(Object query) {
        return CardeaP.of(NOT_CONTAINS, query);
    }

    public static <V> P<V> textContainsPrefix(Object query) {
        return CardeaP.of(CONTAINS_PREFIX, query);
    }

    public static <V> P<V> textNotContainsPrefix(Object query) {
        return CardeaP.of(NOT_CONTAINS_PREFIX, query);
    }

    public static <V> P<V> textContainsRegex(Object query) {
        return CardeaP.of(CONTAINS_REGEX, query);
    }

    public static <V> P<V> textNotContainsRegex(Object query) {
        return CardeaP.of(NOT_CONTAINS_REGEX, query);
    }

    public static <V> P<V> textContainsFuzzy(Object query) {
        return CardeaP.of(CONTAINS_FUZZY, query);
    }

    public static <V> P<V> textNotContainsFuzzy(Object query) {
        return CardeaP.of(NOT_CONTAINS_FUZZY, query);
    }

    public static <V> P<V> textContainsPhrase(Object query) {
        return CardeaP.of(CONTAINS_PHRASE, query);
    }

    public static <V> P<V> textNotContainsPhrase(Object query) {
        return CardeaP.of(NOT_CONTAINS_PHRASE, query);
    }

    public static <V> P<V> textPrefix(Object query) {
        return CardeaP.of(PREFIX, query);
    }

    public static <V> P<V> textNotPrefix(Object query) {
        return CardeaP.of(NOT_PREFIX, query);
    }

    public static <V> P<V> textRegex(Object query) {
        return CardeaP.of(REGEX, query);
    }

    public static <V> P<V> textNotRegex(Object query) {
        return CardeaP.of(NOT_REGEX, query);
    }

    public static <V> P<V> textFuzzy(Object query) {
        return CardeaP.of(FUZZY, query);
    }

    public static <V> P<V> textNotFuzzy(Object query) {
        return CardeaP.of(NOT_FUZZY, query);
    }
}

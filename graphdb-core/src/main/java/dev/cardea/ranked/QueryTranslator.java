package dev.cardea.ranked;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.cardea.draft.Constraints;
import dev.cardea.indexer.KeyFields;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a query so that each of its leaves names the index's own fields, and holds words as the index splits them.
 * Operators and brackets pass through, and the backend's parser judges them.
 */
final class QueryTranslator {
    private static final int MAX_CHARS = 100_000;
    private static final int MAX_DEPTH = 15;

    private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final String WORD =
            "(?:[^\\s\\u3000+\\-!():^\\[\\]\"{}~\\\\/]|\\\\.)(?:[^\\s\\u3000!():^\\[\\]\"{}~\\\\/]++|\\\\.)*+";
    private static final String BOUND = QUOTED + "|[^\\s\\]}]++";
    private static final Pattern OPERATOR =
            token("[\\s\\u3000]++|[+\\-!]|\\^[\\d.]++|&&|\\|\\||(?:AND|OR|NOT)(?=[\\s(\"]|$)");
    private static final Pattern OPEN = token("\\(");
    private static final Pattern CLOSE = token("\\)");
    private static final Pattern EVERYTHING = token("\\*:\\*");
    private static final Pattern FIELD = token("(" + WORD + ")(" + QUOTED + ")?\\s*+:\\s*+");
    private static final Pattern RANGE = token("([\\[{])\\s*+(" + BOUND + ")\\s++TO\\s++(" + BOUND + ")\\s*+([\\]}])");
    private static final Pattern REGEX = token("/(?:[^/\\\\]++|\\\\.)*+/");
    private static final Pattern TERM = token("(" + QUOTED + "|" + WORD + ")(~[\\d.]*+)?");
    private static final Pattern ESCAPE = token("\\\\(.)");

    private final String query;
    private final String identifier;
    private final SearchFields fields;
    private final Matcher matcher;
    private int position;

    QueryTranslator(String query, String identifier, SearchFields fields) {
        this.query = query;
        this.identifier = identifier;
        this.fields = fields;
        matcher = OPERATOR.matcher(query);
    }

    static IllegalArgumentException malformed(String query, String problem) {
        return new IllegalArgumentException("Cannot search for '"
                + Constraints.abbreviate(CharMatcher.whitespace().collapseFrom(query, ' ')) + "': " + problem);
    }

    String translate() {
        if (query.isBlank() || query.length() > MAX_CHARS) {
            throw malformed(query, "a query has from 1 to " + MAX_CHARS + " characters");
        }
        return clauses(List.copyOf(fields.byKey().values()), 0);
    }

    /** Up to the bracket that closes this level, or to the end. */
    private String clauses(List<KeyFields> keys, int depth) {
        StringBuilder out = new StringBuilder();
        while (position < query.length()) {
            if (depth > 0 && take(CLOSE)) {
                return out.toString();
            }
            out.append(
                    take(OPERATOR) || take(EVERYTHING)
                            ? matcher.group()
                            : operand(take(FIELD) ? keysOfField() : keys, depth));
        }
        if (depth > 0) {
            throw malformed(query, "a bracket is not closed");
        }
        return out.toString();
    }

    private List<KeyFields> keysOfField() {
        String field = unescape(matcher.group(1)) + (matcher.group(2) == null ? "" : unquote(matcher.group(2)));
        if (!field.startsWith(identifier + ".")) {
            throw malformed(query, "write the field '" + field + "' as " + identifier + ".KEY");
        }
        String key = field.substring(identifier.length() + 1);
        return key.equals("*") && matcher.group(2) == null
                ? List.copyOf(fields.byKey().values())
                : List.of(fields.of(key));
    }

    private String operand(List<KeyFields> keys, int depth) {
        if (take(OPEN)) {
            if (depth == MAX_DEPTH) {
                throw malformed(query, "brackets may nest " + MAX_DEPTH + " deep");
            }
            return "(" + clauses(keys, depth + 1) + ")";
        }
        int start = position;
        Leaf leaf = leaf();
        List<String> alternatives = keys.stream().flatMap(leaf::on).toList();
        if (!alternatives.isEmpty()) {
            return "(" + String.join(" OR ", alternatives) + ")";
        }
        if (keys.size() == 1 && Leaf.stringsOf(keys.get(0)) == null) {
            throw malformed(
                    query,
                    "'" + Constraints.abbreviate(query.substring(start, position))
                            + "' is no value or range for a key of type "
                            + requireNonNull(keys.get(0).type()).javaClass().getSimpleName());
        }
        return Leaf.NOTHING;
    }

    private Leaf leaf() {
        if (take(RANGE)) {
            return new Leaf.Range(matcher.group(1), bound(matcher.group(2)), bound(matcher.group(3)), matcher.group(4));
        }
        if (take(REGEX)) {
            return new Leaf.Verbatim(matcher.group());
        }
        if (!take(TERM)) {
            throw malformed(
                    query,
                    position == query.length()
                            ? "it ends too early"
                            : "unexpected " + query.charAt(position) + " at character " + (position + 1));
        }
        String term = matcher.group(1);
        String slack = Objects.toString(matcher.group(2), "");
        if (term.startsWith("\"")) {
            return new Leaf.Value(unquote(term), slack);
        }
        boolean wild = CharMatcher.anyOf("*?").matchesAnyOf(ESCAPE.matcher(term).replaceAll(""));
        return term.equals("*")
                ? new Leaf.AnyValue()
                : wild || !slack.isEmpty() ? new Leaf.Verbatim(matcher.group()) : new Leaf.Value(unescape(term), "");
    }

    private boolean take(Pattern token) {
        boolean found =
                matcher.usePattern(token).region(position, query.length()).lookingAt();
        position = found ? matcher.end() : position;
        return found;
    }

    private static @Nullable String bound(String text) {
        return text.equals("*")
                ? null
                : text.length() > 1 && text.startsWith("\"") && text.endsWith("\"") ? unquote(text) : unescape(text);
    }

    private static String unquote(String quoted) {
        return unescape(quoted.substring(1, quoted.length() - 1));
    }

    private static String unescape(String text) {
        return ESCAPE.matcher(text).replaceAll("$1");
    }

    private static Pattern token(String regex) {
        return Pattern.compile(regex, Pattern.DOTALL);
    }
}

package dev.cardea.ranked;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.cardea.codec.Conversions;
import dev.cardea.codec.ValueType;
import dev.cardea.indexer.Documents;
import dev.cardea.indexer.KeyFields;
import dev.cardea.search.Field;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One test in a query, before it is put to the fields of a key. */
sealed interface Leaf {
    /** Matches no document. */
    String NOTHING = "(" + Documents.MARKS.name() + ":none)";

    /** The test in the backend's syntax, once for each field of the key that it makes sense for. */
    Stream<String> on(KeyFields key);

    /** The key is present. */
    record AnyValue() implements Leaf {
        @Override
        public Stream<String> on(KeyFields key) {
            return Stream.of(Documents.MARKS.name() + ":" + key.presentMark());
        }
    }

    /** A wildcard, a fuzzy word or a regular expression. */
    record Verbatim(String text) implements Leaf {
        @Override
        public Stream<String> on(KeyFields key) {
            return Stream.ofNullable(stringsOf(key)).map(field -> field.name() + ":" + text);
        }
    }

    /**
     * A word, a phrase or a number.
     *
     * @param slack how far apart a phrase's words may be, as in {@code ~2}, or empty
     */
    record Value(String text, String slack) implements Leaf {
        @Override
        public Stream<String> on(KeyFields key) {
            Field strings = stringsOf(key);
            String held = strings == null || strings.kind() == Field.Kind.KEYWORD
                    ? KeyFields.asKeyword(text)
                    : Strings.emptyToNull(String.join(" ", KeyFields.tokens(text)));
            Stream<String> asString = strings == null || held == null
                    ? Stream.empty()
                    : Stream.of(strings.name() + ":" + quote(held) + slack);
            return Stream.concat(asString, new Range("[", text, text, "]").onNumbers(key).stream());
        }
    }

    /** Values between two bounds, of which null is none. */
    record Range(
            String opening,
            @Nullable String least,
            @Nullable String most,
            String closing) implements Leaf {
        @Override
        public Stream<String> on(KeyFields key) {
            Field strings = key.keyword() != null ? key.keyword() : key.text();
            return onNumbers(key)
                    .or(() -> strings == null
                            ? Optional.empty()
                            : write(strings, bound -> quote(requireNonNull(KeyFields.asKeyword(bound)))))
                    .stream();
        }

        Optional<String> onNumbers(KeyFields key) {
            Field numbers = key.number();
            return numbers == null
                    ? Optional.empty()
                    : write(numbers, bound -> {
                        ValueType type = key.type();
                        Object typed = type == null ? null : Conversions.convert(bound, type);
                        return KeyFields.asNumber(
                                typed != null ? typed : Conversions.convert(bound, ValueType.BIG_DECIMAL));
                    });
        }

        /** Empty if a bound has no encoding in the field. */
        private Optional<String> write(Field field, Function<String, @Nullable Object> encoding) {
            Object from = least == null ? "*" : encoding.apply(least);
            Object to = most == null ? "*" : encoding.apply(most);
            return from == null || to == null
                    ? Optional.empty()
                    : Optional.of(field.name() + ":" + opening + from + " TO " + to + closing);
        }
    }

    /** Where words are looked for: among a key's tokens if it has them, and else among its whole values. */
    static @Nullable Field stringsOf(KeyFields key) {
        return key.text() != null ? key.text() : key.keyword();
    }

    private static String quote(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}

package dev.cardea.loader.csv;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.Position;
import dev.cardea.loader.records.TextIds;
import dev.cardea.loader.records.TextType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the narrowest type that holds every value of a plain column and loses nothing. */
final class TypeGuess {
    /** No plus sign and no leading zero, which a number would drop, and no bare exponent, as in the part number 12E3. */
    private static final Pattern NUMBER =
            Pattern.compile("-?(?:0|[1-9]\\d*+)(?:\\.\\d++(?:[eE][+-]?\\d{1,4})?|[eE][+-]\\d{1,4})?");

    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity", "inf", "-inf");
    private static final int DIGITS_IN_EVERY_DOUBLE = 15;
    private static final int LONGEST_NUMBER = 100;

    private final Column column;
    private final Spelling spelling;
    private final Map<TextType, Tally> seen = new EnumMap<>(TextType.class);
    private boolean hasLongBeyondDouble;
    private @Nullable BadInputException ambiguity;

    /** How many values had some type, and the first of them. */
    private static final class Tally {
        final long line;
        final String first;
        long count;

        Tally(long line, String first) {
            this.line = line;
            this.first = first;
        }
    }

    TypeGuess(Column column, Spelling spelling) {
        this.column = column;
        this.spelling = spelling;
    }

    void add(String text, Position position) {
        seen.computeIfAbsent(typeOf(text, position), type -> new Tally(position.line(), text)).count++;
    }

    TextType type() {
        Set<TextType> types = seen.keySet();
        TextType type;
        if (types.size() == 1) {
            type = types.iterator().next();
        } else if (types.isEmpty() || !types.stream().allMatch(TextType::isNumber)) {
            type = TextType.STRING;
        } else if (types.contains(TextType.BIGDECIMAL) || (types.contains(TextType.DOUBLE) && hasLongBeyondDouble)) {
            type = TextType.BIGDECIMAL;
        } else {
            type = types.contains(TextType.DOUBLE) || types.contains(TextType.FLOAT) ? TextType.DOUBLE : TextType.LONG;
        }
        // FLOAT stands for NaN and infinity here. Only a double holds them, and alone they are just words.
        if (types.contains(TextType.FLOAT) && type != TextType.DOUBLE) {
            return TextType.STRING;
        }
        if (ambiguity != null && type != TextType.STRING) {
            throw ambiguity;
        }
        return type;
    }

    /** The column with its type, and the value that made it text if most others are not. Null if it has no values. */
    @Nullable
    String describe() {
        if (seen.isEmpty()) {
            return null;
        }
        Tally text = seen.get(TextType.STRING);
        long all = seen.values().stream().mapToLong(tally -> tally.count).sum();
        boolean isException = text != null && text.count * 2 <= all;
        return column.key() + ":" + type()
                + (isException
                        ? " (line " + requireNonNull(text).line + " has " + BadInputException.quote(text.first) + ")"
                        : "");
    }

    private TextType typeOf(String text, Position position) {
        if (Ascii.equalsIgnoreCase(text, "true") || Ascii.equalsIgnoreCase(text, "false")) {
            return TextType.BOOL;
        }
        if (NOT_FINITE.contains(text)) {
            return TextType.FLOAT;
        }
        if (text.length() > LONGEST_NUMBER
                || (!Character.isDigit(text.charAt(text.length() - 1)) && text.indexOf(':') < 0)) {
            return TextType.STRING;
        }
        TextType trying = TextType.DOUBLE;
        try {
            String number = spelling.number(text);
            if (number != null && NUMBER.matcher(number).matches()) {
                return numberType(number);
            }
            trying = TextType.DATE;
            return spelling.date(text) == null ? TextType.STRING : TextType.DATE;
        } catch (Spelling.AmbiguousException e) {
            if (ambiguity == null) {
                ambiguity = position.problem(
                        column.place(), e.getMessage() + ", or keep the text with --type " + column.key() + "=string");
            }
            return trying;
        }
    }

    private TextType numberType(String number) {
        if (TextIds.parse(number) instanceof Long whole) {
            hasLongBeyondDouble |= whole > 1L << 53 || whole < -(1L << 53);
            return whole == whole.intValue() ? TextType.INT : TextType.LONG;
        }
        if (CharMatcher.anyOf(".eE").matchesNoneOf(number)) {
            // So many digits are an account or a card, not an amount.
            return TextType.STRING;
        }
        double parsed = Double.parseDouble(number);
        if (number.length() <= DIGITS_IN_EVERY_DOUBLE
                && Double.isFinite(parsed)
                && Math.abs(parsed) >= Double.MIN_NORMAL) {
            return TextType.DOUBLE;
        }
        BigDecimal written = new BigDecimal(number).stripTrailingZeros();
        boolean fits = Double.isFinite(parsed)
                && (BigDecimal.valueOf(parsed).compareTo(written) == 0
                        || new BigDecimal(parsed)
                                        .round(new MathContext(written.precision()))
                                        .compareTo(written)
                                == 0);
        return fits ? TextType.DOUBLE : TextType.BIGDECIMAL;
    }
}

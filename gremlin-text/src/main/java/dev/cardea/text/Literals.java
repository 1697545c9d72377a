package dev.cardea.text;

import static com.google.common.base.Preconditions.checkArgument;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.FloatingPointLiteral;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.IntegerLiteral;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The literals that are not left to TinkerPop. */
final class Literals {
    private Literals() {}

    /**
     * The value of a string without escapes or of a plain decimal integer, and null for any other. TinkerPop reads the
     * first slowly, and learns by an exception that the second needs a long.
     */
    static @Nullable Object simple(int type, String text) {
        if (type == IntegerLiteral) {
            Long number = text.startsWith("0") || text.startsWith("-0") ? null : Longs.tryParse(text);
            if (number != null && number == number.intValue()) {
                return number.intValue();
            }
            return number;
        }
        return type == FloatingPointLiteral || text.indexOf('\\') >= 0 ? null : text.substring(1, text.length() - 1);
    }

    /** A range such as {@code 1..5} or {@code 'a'..'e'}, as a list that takes no room. Both ends are included. */
    static List<?> range(Object from, Object to) {
        if (from instanceof String first && to instanceof String last) {
            int end = first.length() - 1;
            checkArgument(
                    first.length() == last.length() && first.regionMatches(0, last, 0, end),
                    "The ends of a range of strings may differ only in their last character");
            return end < 0
                    ? List.of()
                    : Lists.transform(
                            range(first.charAt(end), last.charAt(end)),
                            code -> first.substring(0, end) + (char) code.intValue());
        }
        if (from instanceof Integer first && to instanceof Integer last) {
            return range(first.intValue(), last.intValue());
        }
        throw new IllegalArgumentException("The ends of a range must be 32-bit integers or strings");
    }

    private static List<Integer> range(int first, int last) {
        Limit.RANGE.check(Math.abs((long) first - last) + 1);
        return first <= last ? ContiguousSet.closed(first, last).asList() : Lists.reverse(range(last, first));
    }
}

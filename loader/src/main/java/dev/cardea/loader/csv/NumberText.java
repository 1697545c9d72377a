package dev.cardea.loader.csv;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as people write them: {@code 1,234.5}, {@code 1.234,5}, {@code 1 234,5}. */
final class NumberText {
    /** A plain space is missing on purpose: it is how phone numbers are written. */
    private static final String OTHER_GROUPING = "\u00A0\u202F\u2009'’";

    private static final Pattern WITH_POINT = pattern('.', ',');
    private static final Pattern WITH_COMMA = pattern(',', '.');
    private static final CharMatcher LOCAL =
            CharMatcher.anyOf("," + OTHER_GROUPING).precomputed();

    private NumberText() {}

    private static Pattern pattern(char mark, char grouping) {
        String whole = "(?:[1-9]\\d{0,2}(?:[" + grouping + OTHER_GROUPING + "]\\d{3})++|\\d*+)";
        return Pattern.compile("[+-]?(?=[" + mark + "]?\\d)" + whole + "(?:[" + mark + "]\\d*+)?(?:[eE][+-]?\\d++)?");
    }

    /** Whether the text has a comma or a mark between thousands, which Java does not read. */
    static boolean isLocal(String text) {
        return LOCAL.matchesAnyOf(text);
    }

    /** The number as Java writes it, or null if the text is none when read with this decimal mark. */
    static @Nullable String plain(String text, char mark) {
        if (!(mark == '.' ? WITH_POINT : WITH_COMMA).matcher(text).matches()) {
            return null;
        }
        return CharMatcher.anyOf((mark == '.' ? "," : ".") + OTHER_GROUPING)
                .removeFrom(text)
                .replace(mark, '.');
    }

    /** The decimal mark that the text proves, or null. 1,234 proves none, and neither does 192.168.100.200. */
    static @Nullable Character provenMark(String text) {
        boolean fitsPoint = WITH_POINT.matcher(text).matches();
        if (fitsPoint == WITH_COMMA.matcher(text).matches()) {
            return null;
        }
        if (fitsPoint) {
            return '.';
        }
        return text.indexOf(',') >= 0 ? Character.valueOf(',') : null;
    }
}

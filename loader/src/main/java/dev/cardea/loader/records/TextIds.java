package dev.cardea.loader.records;

import com.google.common.primitives.Longs;
import org.apache.tinkerpop.gremlin.structure.Element;

/** Ids in formats that write them without a type. */
public final class TextIds {
    private TextIds() {}

    /** A {@code Long} if that prints as the same text, so {@code 3} is a number and {@code 007} is not. */
    public static Object parse(String text) {
        Long number = Longs.tryParse(text);
        return number == null || text.startsWith("-0") || (text.length() > 1 && text.charAt(0) == '0') ? text : number;
    }

    /** An element's id as text that {@link #parse} turns back into it. */
    public static String format(String format, Element element) {
        String text = element.id().toString();
        if (text.isEmpty() || !parse(text).equals(element.id())) {
            throw new FormatLimitException(
                    format, "this " + element.id().getClass().getSimpleName() + " id", element);
        }
        return text;
    }
}

package dev.cardea.loader.records;

import com.google.common.base.Ascii;
import dev.cardea.CardeaException;

/** A file cannot be imported. The message says where and why. */
public final class BadInputException extends CardeaException {
    private static final long serialVersionUID = 1L;
    private static final int LONGEST_QUOTE = 80;

    public BadInputException(String message) {
        super(message);
    }

    /** A value as a message shows it: quoted, and cut short if it is long. */
    public static String quote(Object value) {
        return "'" + Ascii.truncate(value.toString(), LONGEST_QUOTE, "...") + "'";
    }
}

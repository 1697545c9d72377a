package dev.cardea;

import org.jspecify.annotations.Nullable;

/** A failure whose message is one line that a user can act on. */
public class CardeaException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CardeaException(String message) {
        super(message);
    }

    public CardeaException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}

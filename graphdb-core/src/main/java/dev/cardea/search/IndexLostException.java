package dev.cardea.search;

import dev.cardea.CardeaException;
import org.jspecify.annotations.Nullable;

/** The index is missing or damaged, and has to be built again. */
public final class IndexLostException extends CardeaException {
    private static final long serialVersionUID = 1L;

    public IndexLostException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}

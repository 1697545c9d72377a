package dev.cardea.search;

import dev.cardea.CardeaException;
import org.jspecify.annotations.Nullable;

/** The backend cannot do this now: it is down, slow, overloaded or refuses our credentials. */
public final class SearchUnavailableException extends CardeaException {
    private static final long serialVersionUID = 1L;

    public SearchUnavailableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}

package dev.cardea;

import org.apache.tinkerpop.gremlin.structure.util.TemporaryException;

/** The transaction lost a race with another one and was rolled back. Running it again may well succeed. */
public final class ConflictException extends CardeaException implements TemporaryException {
    private static final long serialVersionUID = 1L;

    public ConflictException(String message) {
        super(message);
    }
}

package dev.cardea;

/** A write or a schema change was refused because of a constraint. It changed nothing. */
public final class SchemaViolationException extends CardeaException {
    private static final long serialVersionUID = 1L;

    public SchemaViolationException(String message) {
        super(message);
    }
}

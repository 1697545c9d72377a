package dev.cardea;

/** A write was refused, because the transaction or its user may only read. */
public final class ReadOnlyException extends CardeaException {
    private static final long serialVersionUID = 1L;

    public ReadOnlyException(String message) {
        super(message);
    }
}

package dev.cardea;

/** A write would take a transaction past {@code tx.max-size}. What it had before can still be committed. */
public final class TransactionTooLargeException extends LimitException {
    private static final long serialVersionUID = 1L;

    public TransactionTooLargeException(String message) {
        super(message);
    }
}

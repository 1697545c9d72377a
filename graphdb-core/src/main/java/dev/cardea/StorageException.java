package dev.cardea;

import org.jspecify.annotations.Nullable;

/** The store could not be opened, read or written. */
public class StorageException extends CardeaException {
    private static final long serialVersionUID = 1L;

    public StorageException(String message) {
        super(message);
    }

    public StorageException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}

package dev.cardea.store;

import dev.cardea.StorageException;
import org.jspecify.annotations.Nullable;

/** The store took no part of a batch, for example because the disk is full. It stays usable. */
public final class WriteRefusedException extends StorageException {
    private static final long serialVersionUID = 1L;

    public WriteRefusedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}

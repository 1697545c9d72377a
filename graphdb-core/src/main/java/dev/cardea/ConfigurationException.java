package dev.cardea;

import org.jspecify.annotations.Nullable;

/** The settings, or a file or folder that they name, cannot be used. */
public final class ConfigurationException extends CardeaException {
    private static final long serialVersionUID = 1L;

    public ConfigurationException(String message) {
        super(message);
    }

    public ConfigurationException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}

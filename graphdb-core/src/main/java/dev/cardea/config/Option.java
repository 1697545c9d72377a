package dev.cardea.config;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One setting.
 *
 * @param key the full key, or for a search backend the part after {@code index.NAME.}
 * @param fallback the default as a user would type it, or null if there is none
 * @param description what it does and costs, for the reference page
 * @param parser throws IllegalArgumentException, saying what it expects, on text that it cannot take
 */
public record Option<V>(String key, @Nullable String fallback, String description, Function<String, V> parser) {

    public static Option<String> text(String key, @Nullable String fallback, String description) {
        return new Option<>(key, fallback, description, text -> text);
    }

    public static Option<Path> path(String key, String description) {
        return new Option<>(key, null, description, Path::of);
    }

    /** Comma-separated values. */
    public static Option<List<String>> list(String key, @Nullable String fallback, String description) {
        return new Option<>(
                key, fallback, description, Splitter.on(',').trimResults().omitEmptyStrings()::splitToList);
    }

    public static Option<Boolean> flag(String key, boolean fallback, String description) {
        return new Option<>(key, String.valueOf(fallback), description, text -> {
            checkArgument(text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"), "expected true or false");
            return Boolean.valueOf(text);
        });
    }

    public static Option<Long> number(String key, @Nullable Long fallback, long least, long most, String description) {
        return new Option<>(key, fallback == null ? null : fallback.toString(), description, text -> {
            Long value = Longs.tryParse(text);
            if (value == null || value < least || value > most) {
                throw new IllegalArgumentException("expected a whole number from " + least + " to " + most);
            }
            return value;
        });
    }

    /** One of the given lower-case words, typed in any case. */
    public static Option<String> choice(String key, String fallback, List<String> choices, String description) {
        return new Option<>(key, fallback, description, text -> {
            String value = text.toLowerCase(Locale.ROOT);
            checkArgument(choices.contains(value), "expected one of %s", String.join(", ", choices));
            return value;
        });
    }
}

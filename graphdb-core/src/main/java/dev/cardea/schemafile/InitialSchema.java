package dev.cardea.schemafile;

import dev.cardea.ConfigurationException;
import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The schema that the settings ask for each time a graph is opened. */
public final class InitialSchema {
    public static final Option<String> STRATEGY = Option.choice(
            "schema.init.strategy",
            "none",
            List.of("none", "json"),
            "With json, each opening makes whatever the schema in schema.init.json.file or schema.init.json.string has and the graph lacks.");
    public static final Option<Path> FILE = Option.path("schema.init.json.file", "A schema in JSON, in UTF-8.");
    public static final Option<String> STRING =
            Option.text("schema.init.json.string", null, "A schema in JSON, used in place of the file.");

    private InitialSchema() {}

    /** Reads and checks it, without touching the graph. */
    public static Optional<SchemaFile> of(Settings settings) {
        if (settings.get(STRATEGY).equals("none")) {
            return Optional.empty();
        }
        return Optional.of(SchemaFile.parse(settings.find(STRING).orElseGet(() -> read(settings.get(FILE)))));
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            String cause = e instanceof NoSuchFileException
                    ? "there is no such file"
                    : e instanceof CharacterCodingException ? "it is not in UTF-8" : e.getMessage();
            throw new ConfigurationException("Cannot read the schema " + file + ": " + cause, e);
        }
    }
}

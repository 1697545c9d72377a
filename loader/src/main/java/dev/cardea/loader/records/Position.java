package dev.cardea.loader.records;

import java.nio.file.Path;
import java.util.List;

/**
 * Where in a file a record was read.
 *
 * @param cells the row, if the file is a table
 */
public record Position(Origin origin, long line, List<String> cells) {
    /** A file, and the names that messages give to its ids and edge ends, such as {@code column ~from}. */
    public record Origin(Path file, String id, String from, String to) {}

    public Position(Origin origin, long line) {
        this(origin, line, List.of());
    }

    public BadInputException problem(String problem) {
        return new BadInputException(origin.file() + ", line " + line + ": " + problem);
    }

    public BadInputException problem(String part, String problem) {
        return new BadInputException(origin.file() + ", line " + line + ", " + part + ": " + problem);
    }
}

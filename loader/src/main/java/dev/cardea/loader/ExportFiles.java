package dev.cardea.loader;

import dev.cardea.loader.records.FileFormat;
import java.nio.file.Path;

/** The names of the files that an export to one name writes. */
final class ExportFiles {
    static final String SCHEMA_SUFFIX = ".schema.json";

    private ExportFiles() {}

    static Path vertices(Path name) {
        return name.resolveSibling(FileFormat.stem(name) + "-vertices" + FileFormat.suffix(name));
    }

    static Path edges(Path name) {
        return name.resolveSibling(FileFormat.stem(name) + "-edges" + FileFormat.suffix(name));
    }

    static Path schema(Path name) {
        return name.resolveSibling(FileFormat.stem(name) + SCHEMA_SUFFIX);
    }
}

package dev.cardea.loader;

import com.google.common.base.Splitter;
import dev.cardea.loader.csv.CsvOptions;
import dev.cardea.loader.csv.CsvSource;
import dev.cardea.loader.graphml.GraphMlSource;
import dev.cardea.loader.graphson.GraphSonSource;
import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.FileFormat;
import dev.cardea.loader.records.InputFile;
import dev.cardea.loader.records.RecordSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** Chooses a reader for each file of an import. */
final class Sources {
    private Sources() {}

    /** The sources in the order to read them. Every file has been found, and every table's header read. */
    static List<RecordSource> of(
            List<Path> names, CsvOptions options, Map<String, Class<?>> graphKeys, LongConsumer meter) {
        List<RecordSource> sources = new ArrayList<>();
        List<List<InputFile>> tables = new ArrayList<>();
        List<InputFile> graphSon = new ArrayList<>();
        for (List<Path> parts : groups(names)) {
            List<InputFile> files =
                    parts.stream().map(path -> new InputFile(path, meter)).toList();
            switch (FileFormat.of(parts.get(0))) {
                case CSV, TSV -> tables.add(files);
                case GRAPHSON -> graphSon.addAll(files);
                case GRAPHML -> files.forEach(file -> sources.add(new GraphMlSource(file)));
            }
        }

        if (!graphSon.isEmpty()) {
            sources.add(0, new GraphSonSource(graphSon));
        }
        sources.addAll(CsvSource.of(tables, options, graphKeys));
        sources.sort(Comparator.comparing(source -> !source.hasIds()));
        return sources;
    }

    /** The files that the names stand for, those that share a header together. */
    static List<List<Path>> groups(List<Path> names) {
        List<List<Path>> groups = new ArrayList<>();
        for (Path name : names) {
            if (Files.exists(name)) {
                groups.add(List.of(name));
            } else if (Files.exists(ExportFiles.vertices(name)) && Files.exists(ExportFiles.edges(name))) {
                groups.add(List.of(ExportFiles.vertices(name)));
                groups.add(List.of(ExportFiles.edges(name)));
            } else {
                // neo4j-admin's way to keep a header in a file of its own.
                List<Path> parts = Splitter.on(',')
                        .splitToStream(name.toString())
                        .map(Path::of)
                        .toList();
                groups.add(Files.isRegularFile(parts.get(0)) ? parts : List.of(name));
            }
        }
        groups.forEach(parts -> parts.forEach(Sources::check));
        return groups;
    }

    private static void check(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(
                    Files.isDirectory(file) ? file + " is a folder; name the files in it" : "There is no file " + file);
        }
        if (file.toString().endsWith(ExportFiles.SCHEMA_SUFFIX)) {
            throw new BadInputException(
                    file + " is a schema; apply it before the import, with: cardea schema GRAPH --apply " + file);
        }
    }
}

package dev.cardea.loader.records;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import java.nio.file.Path;
import java.util.Locale;

/** The formats, which a file's extension chooses between. Any may be followed by {@code .gz}. */
public enum FileFormat {
    CSV(".csv"),
    TSV(".tsv"),
    GRAPHSON(".json", ".jsonl", ".graphson"),
    GRAPHML(".graphml", ".xml");

    private static final String GZIP = ".gz";

    private final ImmutableList<String> extensions;

    FileFormat(String... extensions) {
        this.extensions = ImmutableList.copyOf(extensions);
    }

    public static FileFormat of(Path file) {
        String suffix = suffix(file).toLowerCase(Locale.ROOT);
        for (FileFormat format : values()) {
            if (format.extensions.contains(suffix.replace(GZIP, ""))) {
                return format;
            }
        }
        throw new BadInputException(
                file + ": the name must end in .csv, .tsv, .json (GraphSON) or .graphml, with or without .gz");
    }

    public static boolean isGzipped(Path file) {
        return Ascii.toLowerCase(name(file)).endsWith(GZIP);
    }

    /** The name without its {@link #suffix}. */
    public static String stem(Path file) {
        return name(file).substring(0, name(file).length() - suffix(file).length());
    }

    /** The extension, such as {@code .csv} or {@code .csv.gz}. */
    public static String suffix(Path file) {
        String name = name(file);
        int dot = name.lastIndexOf('.', name.length() - 1 - (isGzipped(file) ? GZIP.length() : 0));
        return dot < 0 ? "" : name.substring(dot);
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}

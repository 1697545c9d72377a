package dev.cardea.bench.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;

/**
 * One cell of a table.
 *
 * @param value microseconds an operation unless the row says otherwise, zero if it was not timed, or NaN if it failed
 * @param checksums of the answers to the first operations, in order
 * @param note the start of the first answer, or the failure
 * @param run when the run that measured it began
 */
public record Result(String row, double value, List<String> checksums, String note, String run) {
    /** The system property that names the run. */
    public static final String RUN = "benchmark.run";

    public Result(String row, double value, List<String> checksums, String note) {
        this(row, value, checksums, note, System.getProperty(RUN, ""));
    }

    public Result(String row, double value) {
        this(row, value, List.of(), "");
    }

    public static Result failure(String row, String cause) {
        return new Result(row, Double.NaN, List.of(), cause);
    }

    /** Reads the latest result of each row. */
    public static Map<String, Result> readAll(Path file) throws IOException {
        Map<String, Result> results = new HashMap<>();
        if (Files.exists(file)) {
            try (var parser = CSVParser.parse(file, UTF_8, CSVFormat.DEFAULT)) {
                parser.forEach(line -> results.put(
                        line.get(0),
                        new Result(
                                line.get(0),
                                Double.parseDouble(line.get(1)),
                                Splitter.on(' ').omitEmptyStrings().splitToList(line.get(2)),
                                line.get(3),
                                line.get(4))));
            }
        }
        return results;
    }

    public void appendTo(Path file) throws IOException {
        try (var printer = new CSVPrinter(
                Files.newBufferedWriter(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND),
                CSVFormat.DEFAULT)) {
            printer.printRecord(row, value, String.join(" ", checksums), note, run);
        }
        System.err.printf(
                Locale.ROOT,
                value == 0 ? "  %1$-22s %3$s%n" : "  %-22s %,14.2f  %s%n",
                row,
                value,
                value > 0 ? "" : Ascii.truncate(note, 90, "..."));
    }

    public boolean failed() {
        return Double.isNaN(value);
    }

    /** A slow engine answers fewer of the first operations, so only those that both have answered count. */
    public boolean agreesWith(Result other) {
        int common = Math.min(checksums.size(), other.checksums.size());
        return checksums.subList(0, common).equals(other.checksums.subList(0, common));
    }
}

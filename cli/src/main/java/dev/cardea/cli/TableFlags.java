package dev.cardea.cli;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import dev.cardea.loader.csv.CsvOptions;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code import} that say how to read CSV and TSV. */
final class TableFlags {
    @Option(
            names = "--id",
            paramLabel = "COLUMN",
            description =
                    "The column of ids in a plain table, if not id. Repeat it, like the next three, for files that differ.")
    String[] id = {};

    @Option(names = "--label", paramLabel = "COLUMN", description = "The column of labels, if not label.")
    String[] label = {};

    @Option(
            names = "--from",
            paramLabel = "COLUMN",
            description = "The vertex that an edge leaves, if not from, source or src.")
    String[] from = {};

    @Option(
            names = "--to",
            paramLabel = "COLUMN",
            description = "The vertex that it reaches, if not to, target or dst.")
    String[] to = {};

    @Option(
            names = "--vertex-label",
            paramLabel = "LABEL",
            description = "For rows without a label. In a plain table the default is the file's name.")
    @Nullable
    String vertexLabel;

    @Option(names = "--edge-label", paramLabel = "LABEL", description = "The same for edges.")
    @Nullable
    String edgeLabel;

    @Option(names = "--generate-vertex-ids", description = "Take a table with neither ids nor ends as vertices.")
    boolean generateVertexIds;

    @Option(names = "--lower-case-keys", description = "Let a column such as Name fill the key name.")
    boolean lowerCaseKeys;

    @Option(
            names = "--type",
            paramLabel = "COLUMN=TYPE",
            description = "A column's type, such as zip=string, tags=string[] or notes=ignore.")
    Map<String, String> types = new LinkedHashMap<>();

    @Option(names = "--null", paramLabel = "TEXT", description = "Text that stands for no value, such as n/a.")
    List<String> nulls = new ArrayList<>();

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "Such as windows-1252 or UTF-16. The default is UTF-8.")
    @Nullable
    String encoding;

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "A character, or tab. The default is the one in the header.")
    @Nullable
    String delimiter;

    @Option(
            names = "--list-separator",
            paramLabel = "CHAR",
            description = "What divides the values in a list column. The default is a semicolon.")
    @Nullable
    Character listSeparator;

    @Option(
            names = "--decimal-mark",
            paramLabel = "CHAR",
            description = "A point or a comma, for numbers such as 1,234.")
    @Nullable
    Character decimalMark;

    @Option(names = "--date-order", paramLabel = "ORDER", description = "dmy or mdy, for dates such as 03/04/2020.")
    CsvOptions.@Nullable DateOrder dateOrder;

    @Option(
            names = "--skip-lines",
            paramLabel = "N",
            description = "Lines above the header, if it cannot be told from them.")
    int skipLines;

    CsvOptions toOptions() {
        CsvOptions options =
                new CsvOptions().id(id).label(label).from(from).to(to).skipLines(skipLines);
        types.forEach(options::type);
        nulls.forEach(options::nullText);
        Optional.ofNullable(vertexLabel).ifPresent(options::vertexLabel);
        Optional.ofNullable(edgeLabel).ifPresent(options::edgeLabel);
        Optional.ofNullable(listSeparator).ifPresent(options::listSeparator);
        Optional.ofNullable(decimalMark).ifPresent(options::decimalMark);
        Optional.ofNullable(dateOrder).ifPresent(options::dateOrder);
        if (generateVertexIds) {
            options.generateVertexIds();
        }
        if (lowerCaseKeys) {
            options.lowerCaseKeys();
        }
        if (encoding != null) {
            try {
                options.encoding(Charset.forName(encoding));
            } catch (IllegalArgumentException unknown) {
                throw new IllegalArgumentException("There is no encoding '" + encoding + "'", unknown);
            }
        }
        if (delimiter != null) {
            boolean isTab = Ascii.equalsIgnoreCase(delimiter, "tab") || delimiter.equals("\\t");
            checkArgument(
                    isTab || delimiter.length() == 1,
                    "--delimiter takes one character or the word tab, not '%s'",
                    delimiter);
            options.delimiter(isTab ? '\t' : delimiter.charAt(0));
        }
        return options;
    }
}

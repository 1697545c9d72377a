package dev.cardea.cli;

import dev.cardea.cli.console.Console;
import dev.cardea.cli.console.ProgressBar;
import dev.cardea.loader.ImportReport;
import dev.cardea.loader.Importer;
import dev.cardea.loader.csv.CsvOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Load CSV, TSV, GraphSON and GraphML files: all of them, or nothing.")
final class ImportCommand implements Subcommand {
    private static final Path USUAL_REJECTED = Path.of("rejected-rows.csv");

    @Parameters(
            index = "0",
            paramLabel = "GRAPH",
            converter = LocalGraph.class,
            description = GRAPH + " A missing graph is created.")
    String graph = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "FILE",
            description = "Files in any order, ending in .csv, .tsv, .json or .graphml, with or without .gz.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--skip-bad",
            description = "Leave out rows that cannot be imported, and list them in rejected-rows.csv.")
    boolean skipBad;

    @Option(names = "--rejected", paramLabel = "FILE", description = "Like --skip-bad, with the list in this file.")
    @Nullable
    Path rejected;

    @Option(names = "--create-vertices", description = "Add a vertex for each end of an edge that does not exist.")
    boolean createVertices;

    @Option(names = "--generate-edge-ids", description = "Ignore the ids that the files give to edges.")
    boolean generateEdgeIds;

    @Mixin
    TableFlags table = new TableFlags();

    @Override
    public void run(Console console) throws IOException {
        CsvOptions csv = table.toOptions();
        Path list = rejected != null ? rejected : USUAL_REJECTED;
        ImportReport report = Graphs.createOrChange(graph, open -> {
            try (ProgressBar bar = new ProgressBar(console, "Importing")) {
                Importer importer = Importer.into(open).alone().csv(csv).progress(bar);
                if (skipBad || rejected != null) {
                    importer.skipBad(list);
                }
                if (createVertices) {
                    importer.createVertices();
                }
                if (generateEdgeIds) {
                    importer.generateEdgeIds();
                }
                return importer.run(files);
            }
        });
        report.notes().forEach(console::say);
        console.say("Imported " + report.imported() + " into " + graph);
        if (report.skipped() > 0) {
            console.say(String.format(
                    Locale.ROOT,
                    "Skipped %,d bad %s, listed in %s",
                    report.skipped(),
                    report.skipped() == 1 ? "row" : "rows",
                    list));
        }
    }
}

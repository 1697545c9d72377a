package dev.cardea.cli;

import com.google.common.base.Joiner;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.cli.console.Console;
import dev.cardea.cli.console.ProgressBar;
import dev.cardea.loader.ExportReport;
import dev.cardea.loader.Exporter;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Write the graph as GraphSON, GraphML or CSV, with its schema.")
final class ExportCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "GRAPH", converter = LocalGraph.class, description = GRAPH)
    String graph = "";

    @Parameters(
            index = "1",
            paramLabel = "FILE",
            description =
                    "Ends in .json, which holds everything, or in .graphml, .csv or .tsv; each may be followed by .gz. For out.csv, the files are out-vertices.csv and out-edges.csv.")
    Path file = Path.of("");

    @Override
    public void run(Console console) {
        ExportReport report;
        try (CardeaGraph open = CardeaFactory.openExisting(graph);
                ProgressBar bar = new ProgressBar(console, "Exporting")) {
            report = Exporter.from(open).progress(bar).run(file);
        }
        console.say("Exported " + report.exported() + " to " + Joiner.on(", ").join(report.files()));
    }
}

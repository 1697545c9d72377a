package dev.cardea.cli;

import dev.cardea.CardeaException;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.CheckReport;
import dev.cardea.cli.console.Console;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Make a new graph of a backup, build its search indexes and check it.")
final class RestoreCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "FOLDER", description = "What 'cardea backup' wrote.")
    Path folder = Path.of("");

    @Parameters(
            index = "1",
            paramLabel = "GRAPH",
            converter = LocalGraph.class,
            description = GRAPH + " The data folder must be missing or empty.")
    String graph = "";

    @Override
    public void run(Console console) {
        CardeaFactory.restore(folder, graph);
        CheckReport report;
        try (CardeaGraph open = CardeaFactory.openExisting(graph)) {
            report = open.check();
        } catch (CardeaException e) {
            throw new CardeaException("Restored " + graph + ", but could not check it: " + e.getMessage(), e);
        }
        report.unchecked().forEach(console::say);
        if (!report.isSound()) {
            throw new CardeaException(
                    "Restored " + graph + ", but it was damaged when it was backed up; see 'cardea check'. "
                            + report.problems().get(0));
        }
        console.say("Restored " + CheckCommand.size(report) + " to " + graph);
    }
}

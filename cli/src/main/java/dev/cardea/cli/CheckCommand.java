package dev.cardea.cli;

import dev.cardea.CardeaException;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.CheckReport;
import dev.cardea.backup.Backups;
import dev.cardea.cli.console.Console;
import dev.cardea.loader.records.ElementCounts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Compare the graph with its checksums, indexes and counts.")
final class CheckCommand implements Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "GRAPH",
            converter = LocalGraph.class,
            description = GRAPH + " Of a backup, the checksums are tested.")
    String graph = "";

    @Option(names = "--repair", description = "Rebuild the indexes, counts and incoming edges that are wrong.")
    boolean repairs;

    @Override
    public void run(Console console) throws IOException {
        if (!repairs && Backups.isBackup(Path.of(graph))) {
            Backups.verify(Path.of(graph));
            console.out().write("OK: the backup is as it was written\n");
            return;
        }
        CheckReport report;
        try (CardeaGraph open = CardeaFactory.openExisting(graph)) {
            report = repairs ? open.repair() : open.check();
        }
        print(console, "Repaired: ", report.repaired());
        print(console, "Not checked: ", report.unchecked());
        print(console, "Problem: ", report.problems());
        if (!report.isSound()) {
            console.out().flush();
            throw new CardeaException(graph
                    + (repairs
                            ? " has problems that cannot be repaired; restore a backup, or change the elements named"
                            : " has problems; --repair rebuilds indexes and counts"));
        }
        console.out().write("OK: " + size(report) + "\n");
    }

    static ElementCounts size(CheckReport report) {
        return new ElementCounts(report.vertices(), report.edges());
    }

    private static void print(Console console, String heading, List<String> lines) throws IOException {
        for (String line : lines) {
            console.out().write(heading + Console.printable(line) + "\n");
        }
    }
}

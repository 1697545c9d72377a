package dev.cardea.cli;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.cli.console.Console;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Copy the graph into a new folder, with checksums.")
final class BackupCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "GRAPH", description = GRAPH)
    String graph = "";

    @Parameters(index = "1", paramLabel = "FOLDER", description = "A folder that is missing or empty.")
    Path folder = Path.of("");

    @Override
    public void run(Console console) {
        try (CardeaGraph open = CardeaFactory.openExisting(graph)) {
            open.backup(folder);
        }
        console.say("Backed up " + graph + " to " + folder);
    }
}

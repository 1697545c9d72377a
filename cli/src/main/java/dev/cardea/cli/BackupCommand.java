package dev.cardea.cli;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.cli.console.Console;
import dev.cardea.cli.session.RemoteSession;
import dev.cardea.cli.session.Session;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Copy the graph into a new folder, with checksums.")
final class BackupCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "GRAPH", description = GRAPH_OR_SERVER)
    String graph = "";

    @Parameters(
            index = "1",
            paramLabel = "FOLDER",
            description = "A folder that is missing or empty. On a server, its name under server.backup.directory.")
    Path folder = Path.of("");

    @Override
    public void run(Console console) {
        if (Session.isRemote(graph)) {
            try (RemoteSession server = new RemoteSession(graph)) {
                server.backUp(folder.toString());
            }
            console.say("The server wrote the backup " + folder);
            return;
        }
        try (CardeaGraph open = CardeaFactory.openExisting(graph)) {
            open.backup(folder);
        }
        console.say("Backed up " + graph + " to " + folder);
    }
}

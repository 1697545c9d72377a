package dev.cardea.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cardea.cli.console.Console;
import dev.cardea.cli.results.ResultFormat;
import dev.cardea.cli.session.Session;
import dev.cardea.cli.shell.Prompt;
import dev.cardea.cli.shell.Shell;
import java.io.IOException;
import java.nio.file.Path;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "shell", description = "Enter Gremlin, with history, completion and transactions.")
final class ShellCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "GRAPH", description = GRAPH_OR_SERVER + " A missing graph is created.")
    String graph = "";

    @Option(
            names = {"-f", "--format"},
            paramLabel = "FORMAT",
            description = "${COMPLETION-CANDIDATES}. The default is table on a terminal, and otherwise lines.")
    @Nullable
    ResultFormat format;

    @Option(
            names = "--history",
            paramLabel = "FILE",
            description = "Where entries are remembered. The default is ~/.cardea_history.")
    Path history = Path.of(System.getProperty("user.home"), ".cardea_history");

    @Override
    public void run(Console console) throws IOException {
        try (Session session = Session.open(graph, local -> Graphs.openOrCreate(local, console))) {
            Shell shell = new Shell(
                    session,
                    console,
                    format != null ? format : console.isInteractive() ? ResultFormat.TABLE : ResultFormat.LINES);
            if (!console.isInteractive()) {
                shell.runScript();
                return;
            }
            try (Terminal terminal = TerminalBuilder.builder()
                    .system(true)
                    .encoding(UTF_8)
                    .graphemeCluster(false)
                    .build()) {
                new Prompt(shell, session, console, terminal, history).run();
            }
        }
    }
}

package dev.cardea.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cardea.CardeaFactory;
import dev.cardea.cli.console.Console;
import dev.cardea.cli.results.ResultFormat;
import dev.cardea.cli.session.Session;
import java.io.IOException;
import java.nio.ByteBuffer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "query", description = "Run Gremlin, print its results, and commit if it succeeds.")
final class QueryCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "GRAPH", description = GRAPH_OR_SERVER)
    String graph = "";

    @Parameters(
            index = "1",
            paramLabel = "GREMLIN",
            description = "One or more statements, or - to read them from standard input.")
    String gremlin = "";

    @Option(
            names = {"-f", "--format"},
            paramLabel = "FORMAT",
            description = "${COMPLETION-CANDIDATES}. The default is lines.")
    ResultFormat format = ResultFormat.LINES;

    @Override
    public void run(Console console) throws IOException {
        String text = gremlin.equals("-")
                ? UTF_8.newDecoder()
                        .decode(ByteBuffer.wrap(console.in().readAllBytes()))
                        .toString()
                : gremlin;
        try (Session session = Session.open(graph, CardeaFactory::openExisting)) {
            session.run(text, results -> format.print(results, console.out()));
            session.commit();
        }
    }
}

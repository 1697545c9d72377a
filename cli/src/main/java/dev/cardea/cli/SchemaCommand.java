package dev.cardea.cli;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.ConfigurationException;
import dev.cardea.cli.console.Console;
import dev.cardea.cli.console.ProgressBar;
import dev.cardea.cli.session.RemoteSession;
import dev.cardea.cli.session.Session;
import dev.cardea.schema.CardeaManagement;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "schema", description = "Show keys, labels and indexes, or add those in a JSON file.")
final class SchemaCommand implements Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "GRAPH",
            description = GRAPH_OR_SERVER + " With --apply, a missing graph is created.")
    String graph = "";

    @Option(
            names = "--apply",
            paramLabel = "FILE",
            description = "Add what this JSON schema has and the graph lacks, and build the new indexes.")
    @Nullable
    Path file;

    @Option(names = "--json", description = "Print the schema in the form that --apply takes, in place of tables.")
    boolean asJson;

    @Override
    public void run(Console console) throws IOException {
        String schema;
        if (Session.isRemote(graph)) {
            try (RemoteSession server = new RemoteSession(graph)) {
                if (file != null) {
                    server.applySchema(read(file));
                    console.say("Applied " + file);
                }
                schema = server.describeSchema(asJson);
            }
        } else if (file == null) {
            try (CardeaGraph open = CardeaFactory.openExisting(graph)) {
                schema = describe(open);
            }
        } else {
            String json = read(file);
            schema = Graphs.createOrChange(graph, open -> {
                apply(json, open, console);
                return describe(open);
            });
            console.say("Applied " + file + " to " + graph);
        }
        console.out().write(schema.stripTrailing() + "\n");
    }

    private static String read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new ConfigurationException("There is no file " + file);
        }
        try {
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw new ConfigurationException(file + " is not JSON in UTF-8", e);
        }
    }

    private static void apply(String json, CardeaGraph graph, Console console) {
        try (CardeaManagement management = graph.openManagement();
                ProgressBar bar = new ProgressBar(console, "Indexing")) {
            management.applyJson(json);
            // Indexes are built one after another, so the bar starts again for each.
            AtomicReference<String> building = new AtomicReference<>("");
            management.commit(progress -> {
                if (!building.getAndSet(progress.index()).equals(progress.index())) {
                    bar.restart("Building " + progress.index());
                }
                bar.report(progress.fraction(), 0);
            });
        }
    }

    private String describe(CardeaGraph open) {
        try (CardeaManagement management = open.openManagement()) {
            return asJson ? management.toJson() : management.printSchema();
        }
    }
}

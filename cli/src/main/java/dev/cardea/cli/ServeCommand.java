package dev.cardea.cli;

import dev.cardea.CardeaGraph;
import dev.cardea.ConfigurationException;
import dev.cardea.cli.console.Console;
import dev.cardea.config.PropertiesFile;
import dev.cardea.config.Settings;
import dev.cardea.server.CardeaServer;
import dev.cardea.server.options.ServerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "serve", description = "Serve a graph to Gremlin drivers, HTTP clients and a browser.")
final class ServeCommand implements Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "GRAPH",
            converter = LocalGraph.class,
            description = GRAPH + " A missing graph is created.")
    String graph = "";

    @Option(names = "--port", paramLabel = "N", description = "The default is 8182; 0 picks a free one.")
    @Nullable
    Integer port;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "The default is 127.0.0.1. Any but loopback needs users.")
    @Nullable
    String host;

    @Option(
            names = "--settings",
            paramLabel = "FILE",
            description = "Users, TLS and limits; see conf/cardea-server.properties.")
    @Nullable
    Path file;

    @Option(names = "--groovy", description = "Run scripts as Groovy. Whoever may write can then run any program.")
    boolean groovy;

    @Override
    public void run(Console console) throws IOException {
        Map<String, String> settings = settings();
        CardeaServer.check(Settings.of(settings));
        try (StopSignal stop = new StopSignal();
                CardeaGraph open = Graphs.openOrCreate(graph, console)) {
            serve(open, settings, stop, console);
        }
    }

    static void serve(CardeaGraph open, Map<String, String> settings, StopSignal stop, Console console) {
        try (CardeaServer server = CardeaServer.start(open, settings)) {
            console.say("Serving Gremlin at " + server.address() + " and the explorer at " + server.page()
                    + " until Ctrl-C.");
            stop.await();
        }
    }

    private Map<String, String> settings() {
        if (file != null && !Files.isRegularFile(file)) {
            throw new ConfigurationException("There is no file " + file);
        }
        Map<String, String> settings = file == null
                ? new HashMap<>()
                : Settings.of(PropertiesFile.read(file)).asMap();
        if (port != null) {
            settings.put(ServerOptions.PORT.key(), port.toString());
        }
        if (host != null) {
            settings.put(ServerOptions.HOST.key(), host);
        }
        if (groovy) {
            settings.put(ServerOptions.GROOVY.key(), "true");
        }
        return settings;
    }
}

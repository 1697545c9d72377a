package dev.cardea.cli;

import com.google.common.collect.Lists;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.cli.console.Console;
import dev.cardea.example.GraphOfTheGods;
import dev.cardea.loader.records.ElementCounts;
import dev.cardea.server.options.ServerOptions;
import dev.cardea.text.GremlinText;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.util.Metrics;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalMetrics;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Load a small graph into a temporary folder, and show some queries.")
final class DemoCommand implements Subcommand {
    private static final List<Example> EXAMPLES = List.of(
            new Example("Look a vertex up by name", "g.V().has('name','saturn').path()"),
            new Example(
                    "Follow edges: who is Saturn's grandchild?",
                    "g.V().has('name','saturn').in('father').in('father').values('name')"),
            new Example("Group the vertices by label", "g.V().group().by(T.label)"),
            new Example(
                    "A range, in order", "g.V().has('age',inside(1000,5000)).order().by('age').valueMap('name','age')"),
            new Example(
                    "Words in a text",
                    "g.E().has('reason',textContains('loves')).project('god','reason').by(outV().values('name')).by('reason')"),
            new Example(
                    "Battles within 50 km of Athens",
                    "g.E().has('place',geoWithin(Geoshape.circle(37.97,23.72,50))).inV().values('name')"));

    private record Example(String title, String gremlin) {}

    @Option(names = "--serve", description = "Serve the graph and the explorer page instead, until Ctrl-C.")
    boolean serves;

    @Option(names = "--port", paramLabel = "N", description = "The port for --serve. The default is 8182.")
    int port = 8182;

    @Override
    public void run(Console console) throws IOException {
        if (serves) {
            serve(console);
        } else {
            tour(console);
        }
    }

    private void serve(Console console) throws IOException {
        try (StopSignal stop = new StopSignal()) {
            Graphs.inTemporaryFolder(folder -> {
                try (CardeaGraph graph = CardeaFactory.open(folder.toString())) {
                    GraphOfTheGods.load(graph);
                    ServeCommand.serve(graph, Map.of(ServerOptions.PORT.key(), Integer.toString(port)), stop, console);
                }
            });
        }
    }

    private static void tour(Console console) throws IOException {
        Graphs.inTemporaryFolder(folder -> {
            try (CardeaGraph graph = CardeaFactory.open(folder.toString())) {
                GraphOfTheGods.load(graph);
                GraphTraversalSource g = graph.traversal();
                console.say("Loaded the Graph of the Gods, "
                        + new ElementCounts(g.V().count().next(), g.E().count().next())
                        + ", into a temporary BerkeleyDB folder.");
                for (Example example : EXAMPLES) {
                    show(example, g, console.out());
                }
            }
        });
        console.say("");
        console.say("Next, with your own files: cardea import mygraph nodes.csv edges.csv, then cardea shell mygraph");
    }

    private static void show(Example example, GraphTraversalSource g, Writer out) throws IOException {
        out.write("\n# " + example.title() + "\n" + example.gremlin() + "\n");
        for (Object result : evaluate(example.gremlin(), g)) {
            out.write("  " + result + "\n");
        }
        TraversalMetrics profile =
                (TraversalMetrics) evaluate(example.gremlin() + ".profile()", g).get(0);
        String indexes = profile.getMetrics().stream()
                .flatMap(DemoCommand::indexes)
                .distinct()
                .collect(Collectors.joining(", "));
        out.write("  (" + (indexes.isEmpty() ? "no index: a full scan" : "index: " + indexes) + ")\n");
        out.flush();
    }

    private static List<Object> evaluate(String gremlin, GraphTraversalSource g) {
        try (CloseableIterator<Object> results = GremlinText.evaluate(gremlin, g, new HashMap<>())) {
            return Lists.newArrayList(results);
        }
    }

    private static Stream<String> indexes(Metrics step) {
        Stream<String> own = Stream.ofNullable(step.getAnnotation("index"))
                .map(Object::toString)
                .filter(names -> !names.isEmpty());
        return Stream.concat(own, step.getNested().stream().flatMap(DemoCommand::indexes));
    }
}

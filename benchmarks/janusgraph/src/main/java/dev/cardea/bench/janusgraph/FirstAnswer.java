package dev.cardea.bench.janusgraph;

import java.nio.file.Path;
import java.util.Optional;
import org.janusgraph.core.JanusGraph;

/** The least that a program must do to print one answer from JanusGraph. It spares itself the parsing of any text. */
public final class FirstAnswer {
    private FirstAnswer() {}

    public static void main(String[] arguments) {
        try (JanusGraph graph = Main.open(Path.of(arguments[0]), Optional.empty())) {
            System.out.println(graph.traversal()
                    .V()
                    .has("person", "uid", Long.valueOf(arguments[1]))
                    .<String>values("name")
                    .next());
        }
    }
}

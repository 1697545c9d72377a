package dev.cardea.tinkerpop;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.tinkerpop.gremlin.LoadGraphWith.GraphData;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** TinkerPop's sample graphs, from the files in its test jar. */
final class Samples {
    private Samples() {}

    /** Reads one through {@code g.io()}, which commits. */
    static void load(GraphData sample, Graph graph) {
        graph.traversal().io(file(sample.location()).toString()).read().iterate();
    }

    /** A copy of a resource, in the build's folder. */
    static Path file(String resource) {
        Path copy = Path.of(
                System.getProperty("build.dir"),
                "samples",
                Path.of(resource).getFileName().toString());
        try {
            if (!Files.exists(copy)) {
                Files.createDirectories(copy.getParent());
                Files.write(copy, Resources.toByteArray(Resources.getResource(GraphData.class, resource)));
            }
            return copy;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

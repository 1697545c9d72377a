package dev.cardea.loader;

import com.google.common.base.Throwables;
import com.google.common.io.Closer;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.CardeaException;
import dev.cardea.CardeaGraph;
import dev.cardea.CardeaTransaction;
import dev.cardea.loader.csv.CsvExport;
import dev.cardea.loader.csv.SafeCsvWriter;
import dev.cardea.loader.graphml.GraphMlExport;
import dev.cardea.loader.graphson.GraphSonExport;
import dev.cardea.loader.records.ElementCounts;
import dev.cardea.loader.records.FileFormat;
import dev.cardea.loader.records.FormatLimitException;
import dev.cardea.schema.CardeaManagement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;

/**
 * Exports one snapshot of a graph while others go on writing to it. Files appear whole or not at all.
 *
 * <pre>{@code
 * Exporter.from(graph).run(Path.of("graph.json.gz"));
 * }</pre>
 */
public final class Exporter {
    private static final int ELEMENTS_PER_REPORT = 1024;

    private final CardeaGraph graph;
    private Progress progress = Progress.NONE;

    private Exporter(CardeaGraph graph) {
        this.graph = graph;
    }

    public static Exporter from(CardeaGraph graph) {
        return new Exporter(graph);
    }

    @CanIgnoreReturnValue
    public Exporter progress(Progress listener) {
        progress = listener;
        return this;
    }

    /**
     * Writes the format that the extension names. For {@code out.csv} that is {@code out-vertices.csv} and
     * {@code out-edges.csv}. The schema goes to {@code out.schema.json}.
     *
     * @throws FormatLimitException if an import of the files would not give back the graph
     */
    @CanIgnoreReturnValue
    public ExportReport run(Path file) {
        FileFormat format = FileFormat.of(file);
        try (CardeaTransaction snapshot = graph.newReadOnlyTransaction();
                Closer closer = Closer.create()) {
            String schema = schemaAsJson();
            GraphTraversalSource g = snapshot.traversal();
            ElementCounts counts =
                    new ElementCounts(g.V().count().next(), g.E().count().next());
            boolean isTable = format == FileFormat.CSV || format == FileFormat.TSV;
            List<PendingFile> files = new ArrayList<>();
            for (Path path : isTable ? List.of(ExportFiles.vertices(file), ExportFiles.edges(file)) : List.of(file)) {
                files.add(closer.register(new PendingFile(path)));
            }
            write(snapshot, format, files, ticker(counts, format == FileFormat.GRAPHSON ? 1 : 2));
            PendingFile schemaFile = closer.register(new PendingFile(ExportFiles.schema(file)));
            schemaFile.text().write(schema + "\n");
            files.add(schemaFile);
            for (PendingFile written : files) {
                written.finish();
            }
            for (PendingFile written : files) {
                written.publish();
            }
            return new ExportReport(
                    counts, files.stream().map(PendingFile::target).toList());
        } catch (IOException | UncheckedIOException e) {
            Throwable cause = Throwables.getRootCause(e);
            String why = cause instanceof CharacterCodingException
                    ? "a text holds half a surrogate pair, which only GraphSON (.json) can hold"
                    : cause.getMessage();
            throw new CardeaException("Cannot write " + file + ": " + why, e);
        }
    }

    private String schemaAsJson() {
        try (CardeaManagement schema = graph.openManagement()) {
            return schema.toJson();
        }
    }

    private static void write(Graph snapshot, FileFormat format, List<PendingFile> files, Runnable onElement)
            throws IOException {
        switch (format) {
            case GRAPHSON -> GraphSonExport.write(snapshot, files.get(0).bytes(), onElement);
            case GRAPHML -> GraphMlExport.write(snapshot, files.get(0).text(), onElement);
            case CSV, TSV -> {
                char delimiter = format == FileFormat.CSV ? ',' : '\t';
                CsvExport.write(
                        snapshot::vertices,
                        false,
                        new SafeCsvWriter(files.get(0).text(), delimiter),
                        onElement);
                CsvExport.write(
                        snapshot::edges, true, new SafeCsvWriter(files.get(1).text(), delimiter), onElement);
            }
        }
    }

    private Runnable ticker(ElementCounts counts, int passes) {
        double steps = (double) passes * (counts.vertices() + counts.edges());
        AtomicLong done = new AtomicLong();
        return () -> {
            if (done.incrementAndGet() % ELEMENTS_PER_REPORT == 0) {
                progress.report(done.get() / steps, done.get() / passes);
            }
        };
    }
}

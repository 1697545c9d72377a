package dev.cardea.loader;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.CardeaException;
import dev.cardea.CardeaGraph;
import dev.cardea.ConflictException;
import dev.cardea.TransactionTooLargeException;
import dev.cardea.loader.csv.CsvOptions;
import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.EdgeRecord;
import dev.cardea.loader.records.ElementCounts;
import dev.cardea.loader.records.Position;
import dev.cardea.loader.records.RecordSink;
import dev.cardea.loader.records.RecordSource;
import dev.cardea.loader.records.VertexRecord;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.PropertyKey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Imports files into a graph, all of them or nothing.
 *
 * <pre>{@code
 * ImportReport report = Importer.into(graph).run(Path.of("nodes.csv"), Path.of("edges.csv"));
 * }</pre>
 */
public final class Importer {
    /** Roughly how much of the time goes to reading when the rest goes to writing what has been sorted. */
    private static final double READING_SHARE_IN_BULK = 0.5;

    private final CardeaGraph graph;
    private CsvOptions csv = new CsvOptions();
    private Progress progress = Progress.NONE;
    private @Nullable Path rejectedRows;
    private boolean createsVertices;
    private boolean generatesEdgeIds;
    private boolean alone;

    private Importer(CardeaGraph graph) {
        this.graph = graph;
    }

    public static Importer into(CardeaGraph graph) {
        return new Importer(graph);
    }

    @CanIgnoreReturnValue
    public Importer csv(CsvOptions options) {
        csv = options;
        return this;
    }

    @CanIgnoreReturnValue
    public Importer progress(Progress listener) {
        progress = listener;
        return this;
    }

    /** {@code --skip-bad}: leaves out records that cannot be imported and lists them in a CSV file. A damaged file still ends the import. */
    @CanIgnoreReturnValue
    public Importer skipBad(Path list) {
        rejectedRows = list;
        return this;
    }

    /** {@code --create-vertices}: adds a bare vertex for each end of an edge that no file and no vertex of the graph has. */
    @CanIgnoreReturnValue
    public Importer createVertices() {
        createsVertices = true;
        return this;
    }

    /** {@code --generate-edge-ids}: ignores the ids that the files give to edges. */
    @CanIgnoreReturnValue
    public Importer generateEdgeIds() {
        generatesEdgeIds = true;
        return this;
    }

    /**
     * Takes the graph to itself from the start if it can, which is faster. Otherwise it does so only for files that turn out not to
     * fit one transaction.
     */
    @CanIgnoreReturnValue
    public Importer alone() {
        alone = true;
        return this;
    }

    @CanIgnoreReturnValue
    public ImportReport run(Path... files) {
        return run(List.of(files));
    }

    /**
     * Imports files in any order and any mix of formats.
     *
     * @throws BadInputException if a file is damaged or, without {@link #skipBad}, holds a record that the graph refuses
     */
    @CanIgnoreReturnValue
    public ImportReport run(List<Path> files) {
        try {
            checkNotAnInput(files);
            Map<String, Class<?>> keys = graphKeys();
            if (alone) {
                try {
                    return run(files, keys, true);
                } catch (ConflictException busy) {
                    // An index may be being built, which is no obstacle to a transaction.
                }
            }
            try {
                return run(files, keys, false);
            } catch (TransactionTooLargeException e) {
                return run(files, keys, true);
            }
        } catch (IOException | UncheckedIOException e) {
            throw new CardeaException(
                    "Cannot write " + rejectedRows + ": "
                            + Throwables.getRootCause(e).getMessage(),
                    e);
        }
    }

    private ImportReport run(List<Path> files, Map<String, Class<?>> keys, boolean inBulk) throws IOException {
        try (RejectedRows rejected = rejectedRows == null ? null : new RejectedRows(rejectedRows);
                RecordWriter writer = inBulk
                        ? new BulkWriter(graph, createsVertices)
                        : new TransactionWriter(graph, createsVertices)) {
            return new Run(writer, rejected, inBulk ? READING_SHARE_IN_BULK : 1).run(files, keys);
        }
    }

    private void checkNotAnInput(List<Path> files) throws IOException {
        for (Path file : Iterables.concat(Sources.groups(files))) {
            if (rejectedRows != null && Files.exists(rejectedRows) && Files.isSameFile(file, rejectedRows)) {
                throw new BadInputException(
                        file + " is being imported, so the rejected rows need another file; name one with --rejected");
            }
        }
    }

    private Map<String, Class<?>> graphKeys() {
        try (CardeaManagement schema = graph.openManagement()) {
            return schema.getRelationTypes(PropertyKey.class).stream()
                    .collect(Collectors.toMap(PropertyKey::name, PropertyKey::dataType));
        }
    }

    /** One import: it hands what the sources read to the writer, and deals with what either refuses. */
    private final class Run implements RecordSink {
        private final RecordWriter writer;
        private final @Nullable RejectedRows rejected;
        private final List<String> notes = new ArrayList<>();
        private final double readingShare;
        private long bytesToRead;
        private long bytesRead;
        private long records;

        Run(RecordWriter writer, @Nullable RejectedRows rejected, double readingShare) {
            this.readingShare = readingShare;
            this.writer = writer;
            this.rejected = rejected;
        }

        ImportReport run(List<Path> files, Map<String, Class<?>> keys) throws IOException {
            ReadAhead reader = new ReadAhead(this, this::advance);
            List<RecordSource> sources = Sources.of(files, csv, keys, reader::meter);
            bytesToRead = sources.stream().mapToLong(RecordSource::bytesToRead).sum();
            reader.read(sources);
            if (rejected == null) {
                return new ImportReport(commit(), 0, List.copyOf(notes));
            }
            rejected.finish();
            ElementCounts imported = commit();
            rejected.publish();
            return new ImportReport(imported, rejected.count(), List.copyOf(notes));
        }

        private ElementCounts commit() {
            progress.report(readingShare, records);
            ElementCounts counts =
                    writer.commit(written -> progress.report(readingShare + written * (1 - readingShare), records));
            progress.report(1, records);
            return counts;
        }

        @Override
        public void vertex(VertexRecord vertex) {
            try {
                writer.write(vertex);
                records++;
            } catch (BadInputException problem) {
                reject(vertex.position(), problem);
            }
        }

        @Override
        public void edge(EdgeRecord edge) {
            try {
                writer.write(
                        generatesEdgeIds
                                ? new EdgeRecord(
                                        edge.position(), null, edge.label(), edge.from(), edge.to(), edge.properties())
                                : edge);
                records++;
            } catch (BadInputException problem) {
                reject(edge.position(), problem);
            }
        }

        @Override
        public void reject(Position position, BadInputException problem) {
            if (rejected == null) {
                throw problem;
            }
            rejected.add(position, problem);
        }

        @Override
        public void note(String note) {
            notes.add(note);
        }

        private void advance(long bytes) {
            bytesRead += bytes;
            progress.report(readingShare * Math.min(1, (double) bytesRead / Math.max(1, bytesToRead)), records);
        }
    }
}

package dev.cardea.loader.graphson;

import dev.cardea.io.CardeaIoRegistry;
import dev.cardea.loader.records.InputFile;
import dev.cardea.loader.records.Position;
import dev.cardea.loader.records.RecordSink;
import dev.cardea.loader.records.RecordSource;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.jspecify.annotations.Nullable;

/** GraphSON files, taken together because one graph may be split over several. */
public final class GraphSonSource implements RecordSource {
    private final List<InputFile> files;
    private final ObjectMapper mapper = mapper();
    private long outEdges;
    private long inEdges;
    private @Nullable Position end;

    public GraphSonSource(List<InputFile> files) {
        this.files = files;
    }

    static ObjectMapper mapper() {
        return CardeaIoRegistry.graphson(GraphSONVersion.V3_0).createMapper();
    }

    @Override
    public void readVertices(RecordSink sink) {
        for (InputFile file : files) {
            GraphSonPass pass = new GraphSonPass(file, mapper, sink, null);
            end = pass.run();
            outEdges += pass.skipped(Direction.OUT);
            inEdges += pass.skipped(Direction.IN);
        }
    }

    @Override
    public void readEdges(RecordSink sink) {
        if (outEdges + inEdges == 0) {
            return;
        }
        // A file lists each edge at both its ends, or else at just one.
        Direction side = outEdges > 0 ? Direction.OUT : Direction.IN;
        for (InputFile file : files) {
            end = new GraphSonPass(file, mapper, sink, side).run();
        }
        if (end != null && outEdges > 0 && inEdges > outEdges) {
            sink.reject(
                    end,
                    end.problem(inEdges + " edges arrive at the vertices but only " + outEdges
                            + " leave them; is the file cut off?"));
        }
    }

    @Override
    public long bytesToRead() {
        return 2 * files.stream().mapToLong(InputFile::size).sum();
    }
}

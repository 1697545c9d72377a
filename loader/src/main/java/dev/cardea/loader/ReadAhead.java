package dev.cardea.loader;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.cardea.CardeaException;
import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.EdgeRecord;
import dev.cardea.loader.records.Position;
import dev.cardea.loader.records.RecordSink;
import dev.cardea.loader.records.RecordSource;
import dev.cardea.loader.records.VertexRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.function.LongConsumer;

/** Parses on a thread of its own. The calling thread hears of everything, failures too, in the order that it was read. */
final class ReadAhead implements RecordSink {
    private static final int BATCH_EVENTS = 1024;

    /** Few enough bytes of a file that batches of large records are small in the heap too. */
    private static final int BATCH_BYTES = 128 << 10;

    private static final int BATCHES_AHEAD = 16;

    private final RecordSink sink;
    private final LongConsumer meter;
    private final BlockingQueue<List<Runnable>> batches = new ArrayBlockingQueue<>(BATCHES_AHEAD);
    private List<Runnable> batch = new ArrayList<>();
    private long batchBytes;
    private volatile boolean abandoned;

    private boolean finished;

    ReadAhead(RecordSink sink, LongConsumer meter) {
        this.sink = sink;
        this.meter = meter;
    }

    /** Passes on all the vertices of the sources, and then all their edges. */
    void read(List<RecordSource> sources) {
        Thread parser = new Thread(() -> parse(sources), "cardea-import-reader");
        parser.setDaemon(true);

        parser.start();
        try {
            while (!finished) {
                batches.take().forEach(Runnable::run);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CardeaException("The import was interrupted", e);
        } finally {
            abandoned = true;
            batches.clear();
            Uninterruptibles.joinUninterruptibly(parser);
        }
    }

    private void parse(List<RecordSource> sources) {
        try {
            sources.forEach(source -> source.readVertices(this));
            sources.forEach(source -> source.readEdges(this));
            batch.add(() -> finished = true);
        } catch (RuntimeException | Error e) {
            batch.add(() -> {
                throw e;
            });
        }
        if (!abandoned) {
            Uninterruptibles.putUninterruptibly(batches, batch);
        }
    }

    /** For the sources' files to tell how many bytes they have read. */
    void meter(long bytes) {
        batchBytes += bytes;
        pass(() -> meter.accept(bytes));
    }

    @Override
    public void vertex(VertexRecord vertex) {
        pass(() -> sink.vertex(vertex));
    }

    @Override
    public void edge(EdgeRecord edge) {
        pass(() -> sink.edge(edge));
    }

    @Override
    public void reject(Position position, BadInputException problem) {
        pass(() -> sink.reject(position, problem));
    }

    @Override
    public void note(String note) {
        pass(() -> sink.note(note));
    }

    private void pass(Runnable event) {
        batch.add(event);
        if (batch.size() >= BATCH_EVENTS || batchBytes >= BATCH_BYTES) {
            if (abandoned) {
                throw new CancellationException();
            }
            Uninterruptibles.putUninterruptibly(batches, batch);
            batch = new ArrayList<>(BATCH_EVENTS);
            batchBytes = 0;
        }
    }
}

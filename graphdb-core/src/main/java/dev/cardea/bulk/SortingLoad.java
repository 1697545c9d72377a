package dev.cardea.bulk;

import static com.google.common.base.Preconditions.checkState;

import dev.cardea.catalog.Kind;
import dev.cardea.commit.Seclusion;
import dev.cardea.draft.Draft;
import dev.cardea.engine.Engine;
import dev.cardea.engine.EngineOptions;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.VertexRow;
import dev.cardea.query.Ids;
import dev.cardea.tx.NewRows;
import dev.cardea.tx.WriteRules;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/** Makes rows of what it is given, checks them, and passes those that it takes to a {@link SortedRows}. */
final class SortingLoad implements BulkLoad {
    /** How long others may take to finish. An indexer needs the time of one batch. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final Engine engine;
    private final Seclusion seclusion;
    private final Draft result;
    private final ScratchPages pages;
    private final TakenSoFar taken;
    private final NewRows rows;
    private final SortedRows sorted;
    private long vertices;
    private long edges;
    private boolean ended;

    SortingLoad(Engine engine) {
        engine.requireOpen();
        engine.requireWritable();
        this.engine = engine;
        WriteRules rules = new WriteRules(engine.settings());
        long budget = engine.settings().get(EngineOptions.TRANSACTION_SIZE);
        Path folder = Objects.requireNonNullElse(engine.folder(), Path.of(System.getProperty("java.io.tmpdir")));
        pages = new ScratchPages(new ScratchFile(folder), budget / 2);
        sorted = new SortedRows(folder, budget / 2);
        seclusion = engine.committer().seclude(PATIENCE);
        result = new Draft(seclusion.base());
        taken = new TakenSoFar(new Draft(seclusion.base()), pages);
        rows = new NewRows(taken, rules, seclusion.base().head().numbers());
    }

    @Override
    public void addVertex(Object[] keyValues, List<PropertyWrite> further) {
        requireRunning();
        VertexRow row = rows.vertex(keyValues);
        for (PropertyWrite write : further) {
            row = rows.with(row, write.cardinality(), write.key(), write.value(), write.meta());
        }
        row = row.trimmed();
        taken.check(row);
        take(row);
        vertices++;
    }

    @Override
    public void addEdge(String label, Object outId, Object inId, Object[] keyValues, boolean createsEnds) {
        requireRunning();
        End out = end(Direction.OUT, outId, createsEnds, null);
        End in = end(Direction.IN, inId, createsEnds, out.created());
        EdgeRow edge = rows.edge(label, out.number(), out.label(), in.number(), in.label(), keyValues);
        taken.check(edge, out.id(), in.id());
        take(edge);
        edges++;
        takeIfCreated(out);
        if (in.number() != out.number()) {
            takeIfCreated(in);
        }
    }

    /** @param pending a vertex made for the edge's other end, and not taken yet */
    private End end(Direction side, Object id, boolean creates, @Nullable VertexRow pending) {
        End found = find(id, pending);
        if (found == null) {
            found = find(id.toString(), pending);
        }
        if (found != null) {
            return found;
        }
        if (!creates) {
            throw new MissingEndException(side, id);
        }
        return End.of(rows.vertex(new Object[] {T.id, id}));
    }

    private @Nullable End find(Object id, @Nullable VertexRow pending) {
        List<Object> meanings = Ids.meanings(id);
        for (int i = 0; i < meanings.size(); i++) {
            Object meaning = meanings.get(i);
            End found = pending != null && pending.id().equals(meaning) ? End.of(pending) : taken.vertex(meaning);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private void takeIfCreated(End end) {
        VertexRow row = end.created();
        if (row != null) {
            take(row);
            vertices++;
        }
    }

    private void take(ElementRow row) {
        // A failure on the way leaves half an element, which must never be committed.
        ended = true;
        taken.add(row);
        sorted.add(result.catalog(), row);
        result.countImported(row);
        ended = false;
    }

    @Override
    public boolean isTaken(Object id, boolean ofEdge) {
        requireRunning();
        Object stored = Ids.stored(id);
        return stored != null && taken.hasId(ofEdge ? Kind.EDGE : Kind.VERTEX, stored);
    }

    @Override
    public long vertices() {
        return vertices;
    }

    @Override
    public long edges() {
        return edges;
    }

    @Override
    public void commit(DoubleConsumer progress) {
        requireRunning();
        ended = true;
        try (this) {
            if (result.revision() != 0) {
                sorted.writeTo(seclusion, progress);
                seclusion.commit(result);
            }
        }
        // A program that ended now would leave the same work to every later opening, until one lasted long enough.
        engine.mixedIndexes().awaitReachable();
    }

    @Override
    public void close() {
        ended = true;
        // The temporary files go first: if the disk is full, undoing needs their room.
        try (seclusion;
                pages) {
            sorted.close();
        }
    }

    private void requireRunning() {
        engine.requireOpen();
        checkState(!ended, "The import has ended");
    }
}

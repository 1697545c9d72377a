package dev.cardea.management;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.CardeaException;
import dev.cardea.ConflictException;
import dev.cardea.SchemaViolationException;
import dev.cardea.backfill.IndexJobs;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.draft.Draft;
import dev.cardea.engine.Engine;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.Cardinality;
import dev.cardea.schema.IndexProgress;
import dev.cardea.snapshot.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.jspecify.annotations.Nullable;

/** Commits the changes to one graph's schema. Safe for many threads. */
public final class SchemaChanges {
    static final Duration REPORT_INTERVAL = Duration.ofMillis(100);

    private final Engine engine;
    private final IndexJobs jobs;
    private final Cardinality undeclaredCardinality;
    /** One change at a time, so that names stay put while the data is checked. */
    private final Object turn = new Object();

    /** Also resumes the work on indexes that the last run left undone. */
    public SchemaChanges(Engine engine, VertexProperty.Cardinality undeclaredCardinality) {
        this.engine = engine;
        this.undeclaredCardinality = Cardinality.convert(undeclaredCardinality);
        jobs = new IndexJobs(engine);
    }

    public CardeaManagement open() {
        engine.requireOpen();
        return new Management(this);
    }

    Engine engine() {
        return engine;
    }

    IndexJobs jobs() {
        return jobs;
    }

    Cardinality undeclaredCardinality() {
        return undeclaredCardinality;
    }

    /** Commits all the edits or none, and returns the indexes that they started. */
    @CanIgnoreReturnValue
    List<IndexDef> commit(List<Consumer<Revision>> edits) {
        List<IndexDef> started = new ArrayList<>();
        synchronized (turn) {
            try (DataCheck check = new DataCheck(engine)) {
                // Again if, while the data was being checked, a commit made first use of a key or label.
                List<Demand> open = new ArrayList<>();
                do {
                    check.verify(open);
                    open.clear();
                    engine.committer().exclusively(draft -> open.addAll(tryToCommit(draft, edits, check, started)));
                } while (!open.isEmpty());
            }
        }
        jobs.startDue();
        return started;
    }

    /** Returns the demands that have to be checked first, or none if it has changed the draft as need be. */
    private List<Demand> tryToCommit(
            Draft draft, List<Consumer<Revision>> edits, DataCheck check, List<IndexDef> started) {
        Catalog present = draft.catalog();
        Catalog trial = replay(edits, Revision.trialOf(present), present);
        if (trial == present) {
            return List.of();
        }
        engine.requireWritable();
        List<Demand> open = check.open(Demand.of(draft.base(), trial));
        if (open.isEmpty()) {
            Catalog next = replay(edits, new Revision(present.declarations(), present.names()), present);
            for (IndexDef index : next.indexes()) {
                if (index.id() >= present.nextIndexId() && index.isMaintained()) {
                    started.add(index);
                    if (index.state() instanceof IndexDef.Building && coversNothing(draft.base(), index)) {
                        next = next.withIndex(index.withState(new IndexDef.Enabled()));
                    }
                }
            }
            draft.setCatalog(next);
        }
        return open;
    }

    private static Catalog replay(List<Consumer<Revision>> edits, Revision revision, Catalog present) {
        try {
            edits.forEach(edit -> edit.accept(revision));
        } catch (IllegalArgumentException | SchemaViolationException e) {
            throw new ConflictException("Another change of the schema committed first. " + e.getMessage());
        }
        return revision.finish(present);
    }

    private static boolean coversNothing(Snapshot latest, IndexDef index) {
        return latest.head().tally(index.kind()).within(index.label()) == 0
                || index.keys().get(0) > latest.catalog().names().keys().lastStored();
    }

    /** Waits for each index, and drops those that fail. */
    void awaitBuilds(List<IndexDef> started, Consumer<IndexProgress> listener) {
        List<String> failures = new ArrayList<>();
        for (IndexDef index : started) {
            IndexDef outcome = awaitBuild(index, listener);
            if (outcome != null && outcome.state() instanceof IndexDef.Failed failed) {
                failures.add(
                        "The index '" + outcome.name() + "' could not be built and is dropped. " + failed.reason());
                // Or a script that builds what is missing would, when run again, take it for granted.
                commit(List.of(revision -> revision.indexes().dropIfPresent(index.id())));
            }
        }
        if (!failures.isEmpty()) {
            throw new SchemaViolationException(String.join(". ", failures));
        }
    }

    private @Nullable IndexDef awaitBuild(IndexDef index, Consumer<IndexProgress> listener) {
        try {
            while (true) {
                boolean ended = jobs.awaitBuild(index.id(), REPORT_INTERVAL);
                IndexDef now = engine.catalog().index(index.id());
                if (now != null && now.isMaintained()) {
                    listener.accept(new IndexProgress(now.name(), jobs.progress(now)));
                }
                if (ended) {
                    return now;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CardeaException(
                    "Interrupted; the schema is committed, and the build of the index '" + index.name() + "' goes on",
                    e);
        }
    }
}

package dev.cardea.check;

import static java.util.Objects.requireNonNull;

import dev.cardea.CardeaException;
import dev.cardea.CheckReport;
import dev.cardea.LimitException;
import dev.cardea.StorageException;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.Kind;
import dev.cardea.engine.Engine;
import dev.cardea.indexer.MixedIndex;
import dev.cardea.snapshot.Snapshot;
import dev.cardea.snapshot.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks and repairs an open graph while others read and write. */
public final class Checker {
    /** More than there are kinds of fault, each of which may hide the next. */
    private static final int MAX_ROUNDS = 12;

    private final Engine engine;

    public Checker(Engine engine) {
        this.engine = engine;
    }

    public CheckReport check() {
        return run(null);
    }

    /** One at a time, for two would each correct the same count. */
    public synchronized CheckReport repair() {
        engine.requireWritable();
        return run(new Repairs(engine.committer()));
    }

    private CheckReport run(@Nullable Repairs repairs) {
        List<String> repaired = new ArrayList<>();
        for (int round = 1; ; ) {
            engine.requireOpen();
            engine.catalog().mixedIndexes().forEach(this::awaitSearch);
            try (Snapshot snapshot = engine.timeline().acquire()) {
                Inspection inspection =
                        new Inspection(snapshot, engine.mixedIndexes(), round < MAX_ROUNDS ? repairs : null);
                try {
                    inspection.run();
                    round++;
                } catch (StorageException e) {
                    engine.requireOpen();
                    if (inspection.hasMended()) {
                        throw e;
                    }
                    inspection.findings.add("The check could not go on", requireNonNull(e.getMessage()));
                } catch (LimitException expired) {
                    // A large repair outruns its own snapshot, and goes on from a new one.
                    if (!inspection.hasMended()) {
                        throw new LimitException("More was committed during the check than " + Timeline.UNDO_SIZE.key()
                                + " allows to be remembered; check at a quieter time");
                    }
                }
                if (!inspection.hasMended()) {
                    List<String> problems = inspection.findings.lines();
                    repaired.removeAll(problems);
                    return new CheckReport(
                            inspection.count(Kind.VERTEX),
                            inspection.count(Kind.EDGE),
                            problems,
                            List.copyOf(repaired),
                            List.copyOf(inspection.unchecked));
                }
                repaired.addAll(inspection.findings.lines());
            }
        }
    }

    /** Waits for an index that is catching up or being built again, but not for a backend that fails. */
    private void awaitSearch(IndexDef definition) {
        MixedIndex index = engine.mixedIndexes().find(definition);
        try {
            while (index != null && isMaintained(definition) && !index.awaitCurrent(Duration.ofSeconds(1))) {
                engine.requireOpen();
                if (index.trouble() != null) {
                    return;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CardeaException("The check was interrupted", e);
        }
    }

    private boolean isMaintained(IndexDef definition) {
        IndexDef latest = engine.catalog().index(definition.id());
        return latest != null && latest.isMaintained();
    }
}

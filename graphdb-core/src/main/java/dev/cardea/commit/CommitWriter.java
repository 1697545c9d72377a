package dev.cardea.commit;

import dev.cardea.StorageException;
import dev.cardea.catalog.Dictionary;
import dev.cardea.codec.Values;
import dev.cardea.draft.Draft;
import dev.cardea.draft.Pieces;
import dev.cardea.layout.CatalogFormat;
import dev.cardea.layout.Keys;
import dev.cardea.layout.Stored;
import dev.cardea.snapshot.Change;
import dev.cardea.snapshot.Timeline;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import dev.cardea.store.WriteRefusedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a draft of the latest snapshot durable and then visible. For one thread at a time. */
final class CommitWriter {
    private static final int ROWS_PER_PIECE = 512;

    private final Store store;
    private final Timeline timeline;
    private final Follower follower;
    private volatile @Nullable Throwable uncertainty;

    CommitWriter(Store store, Timeline timeline, Follower follower) {
        this.store = store;
        this.timeline = timeline;
        this.follower = follower;
    }

    /** @param announce runs once the commit is visible. If it fails, later conflicts could be missed, so writes stop. */
    void write(Draft draft, List<Change> changes, Runnable announce) {
        requireCertain();
        List<Dictionary> dictionaries = draft.catalog().names().all();
        int[] lastNames = new int[dictionaries.size()];
        Arrays.setAll(lastNames, space -> dictionaries.get(space).last());

        List<Write> batch = new ArrayList<>(changes.size() + 4);
        batch.add(new Write(Keys.HEAD, draft.head().encode()));
        if (draft.catalog() != draft.base().catalog()) {
            batch.add(
                    new Write(Keys.CATALOG, CatalogFormat.encode(draft.catalog().declarations())));
        }
        for (int space = 0; space < lastNames.length; space++) {
            for (int number = dictionaries.get(space).lastStored() + 1; number <= lastNames[space]; number++) {
                String name = dictionaries.get(space).nameIfAny(number);
                batch.add(new Write(Keys.name(space, number), name == null ? null : Values.toBytes(name)));
            }
        }
        follower.record(draft, batch);
        Pieces.of(changes.size(), ROWS_PER_PIECE, (from, to) -> encode(changes.subList(from, to)))
                .forEach(batch::addAll);

        long[] newVertices = draft.newVertices();
        timeline.begin(changes);
        try {
            guard(() -> {
                store.write(batch);
                store.sync();
                timeline.publish(changes, newVertices, draft.head(), draft.catalog());
                announce.run();
            });
        } catch (WriteRefusedException e) {
            timeline.abandon();
            throw e;
        }
        for (int space = 0; space < lastNames.length; space++) {
            dictionaries.get(space).markStored(lastNames[space]);
        }
    }

    private static List<Write> encode(List<Change> changes) {
        List<Write> writes = new ArrayList<>(changes.size());
        for (Change change : changes) {
            Stored after = change.after();
            writes.add(new Write(Keys.slot(change.slot(), change.fence()), after == null ? null : after.encode()));
        }
        return writes;
    }

    /** Writes rows that no snapshot reads, without a sync. */
    void writeAside(List<Write> batch) {
        requireCertain();
        guard(() -> store.write(batch));
    }

    /** Likewise, for the rows of an import. */
    void writeImported(List<Write> batch) {
        requireCertain();
        guard(() -> store.writeOnce(batch));
    }

    /** Refuses all further writes. */
    void stop(Throwable cause) {
        uncertainty = cause;
    }

    private void guard(Runnable writing) {
        try {
            writing.run();
        } catch (WriteRefusedException e) {
            throw e;
        } catch (RuntimeException | Error e) {
            uncertainty = e;
            throw new StorageException(
                    "A write failed, and whether it was stored is not known until the graph is opened again: "
                            + e.getMessage(),
                    e);
        }
    }

    private void requireCertain() {
        Throwable cause = uncertainty;
        if (cause != null) {
            throw new StorageException(
                    "The graph takes no writes until it is opened again, because an earlier one failed: "
                            + cause.getMessage(),
                    cause);
        }
    }
}

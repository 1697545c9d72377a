package dev.cardea.commit;

import dev.cardea.draft.Draft;
import dev.cardea.snapshot.Snapshot;
import dev.cardea.store.Write;
import java.util.List;

/** Follows the commits. Both methods run on the committing thread, so they must be quick. */
public interface Follower {

    /** Adds rows to the batch of a commit that may yet fail. No snapshot sees the commit before this returns. */
    void record(Draft group, List<Write> batch);

    /** The commit is durable and visible. */
    void published(Snapshot latest);
}

package dev.cardea.check;

import static java.util.Objects.requireNonNull;

import dev.cardea.catalog.Kind;
import dev.cardea.commit.Committer;
import dev.cardea.draft.Draft;
import dev.cardea.draft.PostingCursor;
import dev.cardea.layout.Block;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Keys;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Stored;
import dev.cardea.layout.Tally;
import dev.cardea.snapshot.Change;
import dev.cardea.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Commits corrections while others write. Each is worked out again from the latest state, so none undoes a later commit. */
final class Repairs {
    private static final int SLICE = 8192;
    private static final int READ_AHEAD = 16;

    private final Committer committer;
    private final List<Entry> waiting = new ArrayList<>();

    Repairs(Committer committer) {
        this.committer = committer;
    }

    /** Puts in the entry's place what belongs there, by the next {@link #flush()} at the latest. */
    void mend(Entry entry) {
        waiting.add(entry);
        if (waiting.size() >= SLICE) {
            flush();
        }
    }

    void flush() {
        committer.exclusively(draft -> waiting.forEach(entry -> mend(draft, entry)));
        waiting.clear();
    }

    private static void mend(Draft draft, Entry entry) {
        Snapshot latest = draft.base();
        byte[] wanted = entry.wanted(latest);
        if (wanted == null && entry.owner() instanceof EdgeRow edge && Slots.isEdges(entry.slot())) {
            // If the locator too has the edge, it is two against one, and the outgoing end is what was lost.
            Map<Long, Entry> places = new HashMap<>();
            Entry.allOf(latest.catalog(), edge).forEach(each -> places.put(each.slot(), each));
            byte[] fields = entry.stored(latest);
            if (fields != null
                    && Arrays.equals(requireNonNull(places.get(Slots.LOCATOR)).stored(latest), edge.address())) {
                long outgoing = Slots.edges(edge.out(), true);
                draft.patch(outgoing, requireNonNull(places.get(outgoing)).with(fields));
                return;
            }
        }
        draft.patch(entry.slot(), entry.with(wanted));
    }

    /** Empties a derived run without decoding it. */
    void wipe(long slot) {
        committer.replaceRows(latest -> {
            List<Change> changes = new ArrayList<>();
            byte[] end = Keys.slot(slot, Stored.TAIL);
            for (byte[] from = Keys.slot(slot, Fields.EMPTY); from != null && Arrays.compareUnsigned(from, end) < 0; ) {
                Snapshot.StoredRows page = latest.scan(from, READ_AHEAD);
                page.rows()
                        .headMap(end)
                        .keySet()
                        .forEach(key -> changes.add(new Change(slot, Keys.fenceOf(key), null, null)));
                from = page.next();
            }
            changes.add(new Change(slot, Stored.TAIL, Block.empty(slot), Block.empty(slot)));
            return changes;
        });
    }

    /** Counts the edges of a run again. */
    void recount(long slot) {
        committer.replaceRows(latest -> {
            SortedMap<Integer, Long> degrees = new TreeMap<>();
            for (PostingCursor edges =
                            new PostingCursor(new Draft(latest)).open(slot, Fields.EMPTY, Stored.TAIL, false);
                    edges.next(); ) {
                degrees.merge(edges.block().label(edges.block().groupOf(edges.index())), 1L, Long::sum);
            }
            Block tail = latest.tail(slot);
            return tail.isFirst()
                    ? List.of()
                    : List.of(new Change(slot, Stored.TAIL, tail, tail.withDegrees(Walk.flatten(degrees))));
        });
    }

    /** Later commits have counted rightly from a wrong start, so the error is still the same. */
    void correct(Kind kind, Tally wrong, Tally right) {
        committer.exclusively(draft -> {
            draft.setCatalog(draft.catalog());
            draft.head().tally(kind).correct(wrong, right);
        });
    }
}

package dev.cardea.draft;

import static com.google.common.base.Preconditions.checkState;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongObjectHashMap;
import com.google.common.collect.Range;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.Kind;
import dev.cardea.heap.HeapWatch;
import dev.cardea.layout.Block;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Head;
import dev.cardea.layout.Keys;
import dev.cardea.layout.LabelTerms;
import dev.cardea.layout.Posting;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Stored;
import dev.cardea.layout.VertexRow;
import dev.cardea.snapshot.Change;
import dev.cardea.snapshot.Reading;
import dev.cardea.snapshot.Snapshot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A snapshot and the changes made to it. It checks nothing. Threads may share it; they take turns on its monitor. */
public final class Draft {
    /** Roughly the heap that one changed element costs by the time it is committed, besides copies of its fields. */
    private static final int CHANGE_BYTES = 600;

    /** And each run of edges that it rewrites. An edge touches two, and a vertex has no more than two. */
    private static final long RUN_BYTES = 600;

    private final Snapshot base;
    private final Reading reading;
    private final HeapWatch heap = new HeapWatch();
    private Catalog catalog;
    private @Nullable Edits edits;

    /** Everything that a draft that only reads does without. */
    private final class Edits {
        final LongObjectHashMap<ElementChange> vertices = new LongObjectHashMap<>();
        final LongObjectHashMap<ElementChange> edges = new LongObjectHashMap<>();
        final List<ElementChange> inOrder = new ArrayList<>();
        final Deque<ElementChange> underived = new ArrayDeque<>();
        final RunDrafts runs = new RunDrafts(
                base,
                number -> vertices.containsKey(number) && vertices.get(number).before() == null);
        final Head head = new Head(
                base.sequence() + 1,
                base.head().numbers(),
                base.head().vertices().copy(),
                base.head().edges().copy());
        final Map<Integer, Range<Long>> imported = new HashMap<>(0);
        long bytes;
        long revision;

        LongObjectHashMap<ElementChange> of(Kind kind) {
            return kind == Kind.VERTEX ? vertices : edges;
        }
    }

    public Draft(Snapshot base) {
        this.base = base;
        this.reading = new Reading(base);
        this.catalog = base.catalog();
    }

    public Snapshot base() {
        return base;
    }

    public Catalog catalog() {
        return catalog;
    }

    /** For queries to call as they work. A commit never does. */
    public HeapWatch heap() {
        return heap;
    }

    /** The head that committing this draft would write. */
    public Head head() {
        return edits == null ? base.head() : edits.head;
    }

    /** 0 until the first change, and higher after each. */
    public long revision() {
        return edits == null ? 0 : edits.revision;
    }

    /** Roughly the heap that committing it takes. */
    public long bytes() {
        if (edits == null) {
            return 0;
        }
        long vertices = base.head().vertices().total() + edits.vertices.size();
        return edits.bytes + RUN_BYTES * 2 * Math.min(edits.edges.size(), vertices);
    }

    /** Oldest first. */
    public synchronized List<ElementChange> changes() {
        return edits == null ? List.of() : Collections.unmodifiableList(edits.inOrder);
    }

    /** The numbers of the vertices that it has created and not removed. */
    public synchronized long[] newVertices() {
        LongArrayList numbers = new LongArrayList();
        for (ElementChange change : changes()) {
            if (change.before() == null && change.after() instanceof VertexRow row) {
                numbers.add(row.number());
            }
        }
        return numbers.toArray();
    }

    public @Nullable ElementChange changeOf(Kind kind, long number) {
        if (edits == null) {
            return null;
        }
        synchronized (this) {
            return edits.of(kind).get(number);
        }
    }

    public @Nullable VertexRow vertex(long number) {
        ElementChange change = changeOf(Kind.VERTEX, number);
        if (change != null) {
            return (VertexRow) change.after();
        }
        VertexRow row = reading.vertex(number);
        return row.exists() ? row : null;
    }

    /** The present state of an edge, of which only the number, the label and the ends need be known. */
    public @Nullable EdgeRow edge(EdgeRow edge) {
        ElementChange change = changeOf(Kind.EDGE, edge.number());
        if (change != null) {
            return (EdgeRow) change.after();
        }
        long slot = Slots.edges(edge.out(), true);
        byte[] term = LabelTerms.of(edge.label());
        Block block = reading.tail(slot);
        if (!block.isFirst()) {
            block = base.block(slot, Keys.successor(Posting.position(term, edge.in(), edge.number())), 1);
        }
        int rank = block.rank(term, edge.in(), edge.number());
        if (rank == block.size() || block.second(rank) != edge.number()) {
            return null;
        }
        return new EdgeRow(
                edge.number(),
                edge.label(),
                edge.out(),
                edge.in(),
                block.bytes(),
                block.payloadStart(rank),
                block.payloadEnd(rank));
    }

    /** The present state of an element. */
    public @Nullable ElementRow current(ElementRow row) {
        return row instanceof EdgeRow edge ? edge(edge) : vertex(row.number());
    }

    public void create(ElementRow row) {
        change(row, null, row);
    }

    /** Replaces an element's present state with one that differs in the given keys. */
    public synchronized void update(ElementRow present, ElementRow next, int... keys) {
        ElementChange change = change(present, present, next);
        for (int key : keys) {
            change.write(key);
        }
    }

    /** Removes an element in its present state. A vertex's edges are the caller's to remove. */
    public void remove(ElementRow present) {
        change(present, present, null);
    }

    @CanIgnoreReturnValue
    private synchronized ElementChange change(
            ElementRow element, @Nullable ElementRow present, @Nullable ElementRow next) {
        Edits all = edit();
        ElementChange change = all.of(element.kind()).get(element.number());
        if (change == null) {
            change = new ElementChange(present, element);
            all.of(element.kind()).put(element.number(), change);
            all.inOrder.add(change);
            all.bytes += CHANGE_BYTES + copies(present);
        }
        change.become(next);
        all.bytes += copies(next) - copies(present);
        if ((present == null) != (next == null)) {
            all.head.tally(element.kind()).add(element, next == null ? -1 : 1);
        }
        if (!change.queued) {
            change.queued = true;
            all.underived.add(change);
        }
        return change;
    }

    /** What creating or removing an element adds to {@link #bytes()}, at most. */
    public static long bytesOf(ElementRow row) {
        return CHANGE_BYTES + copies(row);
    }

    /** The row, its encoding and the store's buffer; an edge has them at both ends. */
    private static long copies(@Nullable ElementRow row) {
        return row == null ? 0 : (row instanceof EdgeRow ? 7L : 3L) * (row.end() - row.start());
    }

    /** Counts a new element whose rows an import stores by itself. */
    public synchronized void countImported(ElementRow row) {
        Edits all = edit();
        all.head.tally(row.kind()).add(row, 1);
        for (IndexDef index : catalog.mixedIndexes()) {
            if (index.kind() == row.kind() && IndexTerms.holdsAnyKey(index, row)) {
                all.imported.merge(index.id(), Range.singleton(row.number()), Range::span);
            }
        }
    }

    /** A closed range with the numbers of all the imported elements that a mixed index holds, or null if it holds none. */
    public synchronized @Nullable Range<Long> importedInto(IndexDef index) {
        return edits == null ? null : edits.imported.get(index.id());
    }

    /** Changes the schema. Only a draft with no changed elements may. */
    public synchronized void setCatalog(Catalog next) {
        checkState(edit().inOrder.isEmpty(), "A schema change is a commit of its own");
        catalog = next;
    }

    /** Puts or removes one posting, to fill, repair or empty a run. */
    public synchronized void patch(long slot, Posting posting) {
        edit().runs.add(slot, posting);
    }

    /** The rows that committing it changes, in the order of their keys. */
    public synchronized List<Change> rowChanges() {
        List<Change> changes = new ArrayList<>();
        Edits all = edit();
        derive(all);
        all.runs.addChangesTo(changes);
        for (ElementChange change : all.inOrder) {
            if (change.element() instanceof VertexRow row && !change.isVoid()) {
                Stored before = change.before() instanceof VertexRow old ? old : VertexRow.absent(row.number());
                changes.add(new Change(
                        row.slot(),
                        Stored.TAIL,
                        before,
                        change.after() == null ? VertexRow.absent(row.number()) : row.trimmed()));
            }
        }
        changes.sort(Change.ORDER);
        return changes;
    }

    /** Readies the same part of several vertices in one visit to the store, and overwrites the array. */
    public void prefetch(long[] slots, int count) {
        // Runs that it may have changed are read from the snapshot itself.
        if (edits == null || Slots.isRow(slots[0])) {
            reading.prefetch(slots, count);
        } else {
            base.prefetch(slots, count);
        }
    }

    /** The last block of a run. */
    public Block tail(long slot) {
        return edits == null ? reading.tail(slot) : run(slot).tail();
    }

    Run run(long slot) {
        return run(slot, null);
    }

    /** @param term if not null, the run need be right for this term alone */
    Run run(long slot, byte @Nullable [] term) {
        if (edits == null) {
            return new Run(base, slot, Run.NO_BLOCKS);
        }
        synchronized (this) {
            derive(edits);
            return edits.runs.run(slot, term);
        }
    }

    private void derive(Edits all) {
        for (ElementChange change = all.underived.poll(); change != null; change = all.underived.poll()) {
            if (change.derived != null || change.after() != null) {
                all.runs.derive(catalog, change.element(), change.derived, change.after());
            }
            change.derived = change.after();
            change.queued = false;
        }
    }

    private Edits edit() {
        if (edits == null) {
            edits = new Edits();
        }
        edits.revision++;
        return edits;
    }
}

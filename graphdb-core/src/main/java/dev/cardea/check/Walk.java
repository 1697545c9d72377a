package dev.cardea.check;

import static com.google.common.base.Preconditions.checkState;

import dev.cardea.CardeaException;
import dev.cardea.catalog.Names;
import dev.cardea.layout.Block;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Keys;
import dev.cardea.layout.LabelTerms;
import dev.cardea.layout.Posting;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Stored;
import dev.cardea.layout.VertexField;
import dev.cardea.layout.VertexRow;
import dev.cardea.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads every slot of a snapshot from the store, in order, and tests that each is well formed. */
final class Walk {
    private static final int PAGE_ROWS = 1000;

    /** Hears what a walk meets. */
    interface Visitor {
        /** A derived posting that is stored. */
        void found(Entry entry);

        /** A derived posting that ought to be. */
        void expected(Entry entry);

        default void element(ElementRow row) {}

        /** A slot that cannot be decoded, or a run whose blocks do not fit together. */
        default void malformed(long slot) {}

        default void edgesWithoutVertex(long vertex) {}

        default void wrongDegrees(long slot) {}
    }

    private final Snapshot snapshot;
    private final Visitor visitor;
    private final Set<Long> inFlux;
    private long lastVertex;

    private long slot = -1;
    private boolean broken;
    private @Nullable Block lastBlock;
    private final SortedMap<Integer, Long> degrees = new TreeMap<>();

    Walk(Snapshot snapshot, Visitor visitor) {
        this.snapshot = snapshot;
        this.visitor = visitor;
        inFlux = Parts.inFlux(snapshot.catalog())
                .map(index -> Slots.index(index.id()))
                .collect(Collectors.toSet());
    }

    void run() {
        for (byte[] from = Keys.slot(0, Fields.EMPTY); from != null; ) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CardeaException("The check was interrupted");
            }
            Snapshot.StoredRows page = snapshot.scan(from, PAGE_ROWS);
            page.rows().forEach(this::visit);
            from = page.next();
        }
        endSlot();
    }

    private void visit(byte[] key, byte[] value) {
        if (Keys.slotOf(key) != slot) {
            endSlot();
            slot = Keys.slotOf(key);
        }
        if (broken) {
            return;
        }
        List<Entry> entries = new ArrayList<>();
        Stored row;
        try {
            row = Stored.decode(slot, Keys.fenceOf(key), value);
            if (row instanceof Block block) {
                readBlock(block, entries);
            } else {
                checkState(row.isTail());
                readFields((VertexRow) row);
            }
        } catch (RuntimeException undecodable) {
            broken = true;
            return;
        }
        if (row instanceof VertexRow vertex) {
            lastVertex = vertex.number();
            visitElement(vertex);
        } else if (Slots.isOutgoing(slot)) {
            entries.forEach(entry -> visitElement(entry.owner()));
        } else if (isCompared(slot)) {
            entries.forEach(visitor::found);
        }
    }

    private void readBlock(Block block, List<Entry> entries) {
        checkState(lastBlock == null ? block.isFirst() : Arrays.equals(lastBlock.fence(), block.low()));
        lastBlock = block;
        for (int group = 0; group < block.groups(); group++) {
            for (int i = block.groupStart(group); i < block.groupStart(group + 1); i++) {
                Entry entry = Entry.at(block, group, i);
                checkState(entries.isEmpty() || Entry.ORDER.compare(entries.get(entries.size() - 1), entry) < 0);
                entries.add(entry);
                if (Slots.isEdges(slot)) {
                    degrees.merge(block.label(group), 1L, Long::sum);
                }
                if (Slots.isOutgoing(slot)) {
                    readFields(entry.owner());
                }
            }
        }
        checkState(entries.size() == block.size());
        checkState(entries.isEmpty()
                || (liesIn(block, entries.get(0).posting())
                        && liesIn(block, entries.get(entries.size() - 1).posting())));
    }

    private static boolean liesIn(Block block, Posting posting) {
        return block.answers(Keys.successor(Posting.position(posting.term(), posting.first(), posting.second())));
    }

    /** Throws unless every name is known and every value can be read. */
    private void readFields(ElementRow row) {
        Names names = snapshot.catalog().names();
        checkState(names.labels(row.kind()).nameIfAny(row.label()) != null);
        int field = row.start();
        for (; field < row.end(); field = Fields.after(row.bytes(), field)) {
            int key = Fields.key(row.bytes(), field);
            checkState(
                    key == Fields.USER_ID ? field == row.start() : names.keys().nameIfAny(key) != null);
            Object unused = row instanceof VertexRow && key != Fields.USER_ID
                    ? VertexField.read(row.bytes(), field)
                    : row.value(field);
        }
        checkState(field == row.end());
    }

    private void visitElement(ElementRow row) {
        visitor.element(row);
        for (Entry entry : Entry.allOf(snapshot.catalog(), row)) {
            if (isCompared(entry.slot())) {
                visitor.expected(entry);
            }
        }
    }

    private boolean isCompared(long run) {
        return Parts.isDerived(run) && !inFlux.contains(run);
    }

    private void endSlot() {
        Block tail = lastBlock;
        if (broken || (tail != null && !tail.isTail())) {
            visitor.malformed(slot);
        } else if (tail != null && Slots.isEdges(slot)) {
            endEdges(tail);
        }
        broken = false;
        lastBlock = null;
        degrees.clear();
    }

    private void endEdges(Block tail) {
        long vertex = Slots.vertexOf(slot);
        if (vertex != lastVertex) {
            lastVertex = vertex;
            visitor.edgesWithoutVertex(vertex);
        }
        if (!Arrays.equals(tail.degrees(), flatten(degrees))) {
            visitor.wrongDegrees(slot);
        }
        if (Slots.isOutgoing(slot)) {
            for (int label : degrees.keySet()) {
                visitor.expected(new Entry(
                        Slots.EDGE_SOURCES,
                        new Posting(LabelTerms.of(label), vertex, 0, Fields.EMPTY),
                        VertexRow.absent(vertex)));
            }
        }
    }

    /** As {@link Block#degrees()} has them. */
    static long[] flatten(SortedMap<Integer, Long> degrees) {
        return degrees.entrySet().stream()
                .flatMapToLong(each -> LongStream.of(each.getKey(), each.getValue()))
                .toArray();
    }
}

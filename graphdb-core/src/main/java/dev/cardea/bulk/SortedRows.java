package dev.cardea.bulk;

import static java.util.Objects.requireNonNull;

import dev.cardea.catalog.Catalog;
import dev.cardea.commit.Seclusion;
import dev.cardea.draft.Derivation;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.LabelTerms;
import dev.cardea.layout.Posting;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Stored;
import dev.cardea.layout.VertexRow;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleConsumer;

/** Gathers the rows and postings of new elements in any order, and writes them slot by slot. */
final class SortedRows implements Derivation, AutoCloseable {
    private static final int POSTINGS_PER_REPORT = 1 << 16;

    /** Apart from the vertices' own slots, because many of these arrive in order and then cost little to sort. */
    private final PostingSorter shared;

    private final PostingSorter ofVertices;

    /** These are known only once the runs of edges have been written. */
    private final PostingSorter edgeSources;

    private long written;

    SortedRows(Path folder, long budget) {
        shared = new PostingSorter(folder, budget / 2);
        ofVertices = new PostingSorter(folder, budget / 2);
        edgeSources = new PostingSorter(folder, budget / 4);
    }

    void add(Catalog catalog, ElementRow row) {
        if (row instanceof VertexRow vertex) {
            ofVertices.add(vertex.slot(), Fields.EMPTY, vertex.number(), 0, requireNonNull(vertex.encode()));
        }
        derive(catalog, row, null, row);
    }

    @Override
    public void add(long slot, Posting posting) {
        PostingSorter sorter = Slots.isShared(slot) ? shared : ofVertices;
        sorter.add(slot, posting.term(), posting.first(), posting.second(), requireNonNull(posting.payload()));
    }

    void writeTo(Seclusion store, DoubleConsumer progress) {
        RunWriter runs = new RunWriter(
                store,
                (vertex, label) -> edgeSources.add(Slots.EDGE_SOURCES, LabelTerms.of(label), vertex, 0, Fields.EMPTY));
        for (PostingSorter sorter : List.of(shared, ofVertices, edgeSources)) {
            write(sorter.sorted(), runs, store, progress);
            sorter.close();
        }
    }

    private void write(MergedSpills postings, RunWriter runs, Seclusion store, DoubleConsumer progress) {
        byte[] term = Fields.EMPTY;
        for (; !postings.isEmpty(); postings.dropLeast()) {
            long slot = postings.least().slot();
            Posting posting = postings.least().posting(term);
            if (Slots.isRow(slot)) {
                runs.finish();
                store.put(slot, Stored.TAIL, requireNonNull(posting.payload()));
            } else {
                runs.add(slot, posting);
                term = posting.term();
            }
            if (written++ % POSTINGS_PER_REPORT == 0) {
                progress.accept(Math.min(1, (double) written / (shared.total() + ofVertices.total())));
            }
        }
        runs.finish();
    }

    @Override
    public void close() {
        try (shared;
                ofVertices) {
            edgeSources.close();
        }
    }
}

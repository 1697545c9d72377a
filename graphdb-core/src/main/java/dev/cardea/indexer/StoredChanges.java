package dev.cardea.indexer;

import com.carrotsearch.hppc.LongHashSet;
import com.google.common.collect.Range;
import dev.cardea.codec.ByteReader;
import dev.cardea.codec.ByteWriter;
import dev.cardea.commit.Committer;
import dev.cardea.layout.Keys;
import dev.cardea.store.Page;
import dev.cardea.store.Row;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The same changes as {@link RecentChanges}, in the store, where they outlast an outage or a crash. The row numbered 0
 * says up to which commit they have been deleted.
 */
final class StoredChanges {
    private static final int PAGE = 1000;

    private final Store store;
    private final Committer committer;
    private final int index;

    /** The elements changed by the commits up to {@code through}, and a closed range of numbers for each import. */
    record Batch(long through, LongHashSet elements, List<Range<Long>> imports) {}

    StoredChanges(Store store, Committer committer, int index) {
        this.store = store;
        this.committer = committer;
        this.index = index;
    }

    Write row(long sequence, long[] sortedElements) {
        ByteWriter out = new ByteWriter(2 * sortedElements.length + 20).varint(sortedElements.length);
        for (int i = 0; i < sortedElements.length; i++) {
            out.varint(sortedElements[i] - (i == 0 ? 0 : sortedElements[i - 1]));
        }
        return new Write(Keys.searchLog(index, sequence), out.toBytes());
    }

    /** An import's row lists no elements, and then has the first and the last number. */
    Write row(long sequence, Range<Long> imported) {
        ByteWriter out =
                new ByteWriter(32).varint(0).varint(imported.lowerEndpoint()).varint(imported.upperEndpoint());
        return new Write(Keys.searchLog(index, sequence), out.toBytes());
    }

    /** The commits after one and up to another, or as many as make about {@code enough} elements. */
    Batch read(long after, long through, int enough) {
        LongHashSet elements = new LongHashSet();
        List<Range<Long>> imports = new ArrayList<>();
        Page page = store.scan(Keys.searchLog(index, after + 1), Keys.searchLog(index, through + 1), false, PAGE);
        long reached = after;
        for (Row row : page.rows()) {
            if (elements.size() >= enough) {
                return new Batch(reached, elements, imports);
            }
            ByteReader in = new ByteReader(row.value());
            long element = 0;
            for (int left = in.count(); left > 0; left--) {
                element += in.varint();
                elements.add(element);
            }
            if (in.position() < row.value().length) {
                imports.add(Range.closed(in.varint(), in.varint()));
            }
            reached = Keys.sequenceOfSearchLog(row.key());
        }
        return new Batch(page.more() && reached > after ? reached : through, elements, imports);
    }

    long deletedThrough() {
        byte[] value = store.get(List.of(Keys.searchLog(index, 0))).get(0);
        return value == null ? 0 : new ByteReader(value).varint();
    }

    void deleteThrough(long sequence) {
        delete(sequence, new ByteWriter(10).varint(sequence).toBytes());
    }

    void deleteAll() {
        delete(Long.MAX_VALUE - 1, null);
    }

    private void delete(long through, byte @Nullable [] mark) {
        Page page;
        do {
            page = store.scan(Keys.searchLog(index, 1), Keys.searchLog(index, through + 1), false, PAGE);
            List<Write> batch = new ArrayList<>();
            batch.add(new Write(Keys.searchLog(index, 0), mark));
            page.rows().forEach(row -> batch.add(new Write(row.key(), null)));
            if (batch.size() > 1 || mark == null) {
                committer.writeAside(batch);
            }
        } while (page.more());
    }
}

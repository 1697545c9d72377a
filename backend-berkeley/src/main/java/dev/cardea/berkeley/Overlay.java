package dev.cardea.berkeley;

import dev.cardea.store.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes that are in the journal but perhaps not yet in the table, as a few runs, newest first. Each run is much smaller
 * than the one before, so that a write is merged only a few times. Immutable.
 *
 * @param sealed older than the runs, and being written to the table; null if nothing is
 */
record Overlay(List<Run> runs, @Nullable Run sealed) {
    static final Overlay EMPTY = new Overlay(List.of(), null);

    private static final int GROWTH = 3;

    Overlay with(Run batch) {
        Run newest = batch;
        int merged = 0;
        while (merged < runs.size() && runs.get(merged).size() < (long) GROWTH * newest.size()) {
            newest = runs.get(merged++).then(newest);
        }
        List<Run> next = new ArrayList<>(runs.size() - merged + 1);
        next.add(newest);
        next.addAll(runs.subList(merged, runs.size()));
        return new Overlay(next, sealed);
    }

    /** With everything in one sealed run. */
    Overlay sealAll() {
        return new Overlay(List.of(), merge(Function.identity()));
    }

    Overlay unsealed() {
        return new Overlay(List.of(merge(Function.identity())), null);
    }

    Overlay withoutSealed() {
        return new Overlay(runs, null);
    }

    boolean isEmpty() {
        return runs.isEmpty() && sealed == null;
    }

    /** The heap that the runs which are not sealed take. */
    long openBytes() {
        long bytes = 0;
        for (Run run : runs) {
            bytes += run.bytes();
        }
        return bytes;
    }

    /** The last write of a key, if there is one. */
    @Nullable
    Write find(byte[] key) {
        for (int i = 0; i < runs.size(); i++) {
            Write found = runs.get(i).find(key);
            if (found != null) {
                return found;
            }
        }
        return sealed == null ? null : sealed.find(key);
    }

    /** The last writes of the first {@code count} keys in a range or, in reverse, of the last; ascending either way. */
    List<Write> between(byte[] from, byte[] to, boolean reverse, int count) {
        return nearest(
                merge(run -> Run.of(nearest(run.between(from, to), reverse, count)))
                        .writes(),
                reverse,
                count);
    }

    private static List<Write> nearest(List<Write> writes, boolean reverse, int count) {
        int kept = Math.min(count, writes.size());
        return reverse ? writes.subList(writes.size() - kept, writes.size()) : writes.subList(0, kept);
    }

    private Run merge(Function<Run, Run> part) {
        Run all = Run.of(List.of());
        for (Run run : runs) {
            all = part.apply(run).then(all);
        }
        return sealed == null ? all : part.apply(sealed).then(all);
    }
}

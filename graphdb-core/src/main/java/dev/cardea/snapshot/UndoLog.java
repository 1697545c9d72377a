package dev.cardea.snapshot;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.cardea.layout.Block;
import dev.cardea.layout.Stored;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * The values that rows had before recent commits. One thread writes it and any number read it.
 *
 * <p>The group being committed is just its sorted list of changes. It moves into the ordered map only if some snapshot
 * still needs it once it is published, so a lone writer never pays for the map. A snapshot needs only the first
 * change to a row after it, so a row has at most one entry for each snapshot that is held, however often it is written.
 */
final class UndoLog {
    /** In place of a snapshot's commit. */
    static final long NOBODY = -1;

    private static final int ENTRY_BYTES = 120;

    private record Key(long slot, byte[] fence, long sequence) {}

    private record Group(long sequence, List<Change> changes) {}

    private final ConcurrentNavigableMap<Key, Change> kept = new ConcurrentSkipListMap<>((a, b) -> {
        int byRow = a.slot != b.slot ? Long.compare(a.slot, b.slot) : Arrays.compareUnsigned(a.fence, b.fence);
        return byRow != 0 ? byRow : Long.compare(a.sequence, b.sequence);
    });

    /** Each entry, under the newest snapshot that needs it. */
    private final ListMultimap<Long, Key> keptByReader = ArrayListMultimap.create();

    private volatile @Nullable Group inFlight;
    private volatile int abandoned;
    private long bytes;

    void begin(long sequence, List<Change> changes) {
        inFlight = new Group(sequence, changes);
    }

    /** @param reader the newest snapshot that is held and older than the group, or {@link #NOBODY} */
    void end(long reader) {
        Group group = requireNonNull(inFlight);
        if (reader != NOBODY) {
            for (Change change : group.changes) {
                Key key = new Key(change.slot(), change.fence(), group.sequence);
                if (isFirstAfter(reader, key)) {
                    kept.put(key, new Change(change.slot(), change.fence(), change.before(), null));
                    keptByReader.put(reader, key);
                    bytes += weight(change);
                }
            }
        }
        inFlight = null;
    }

    /** Forgets the group in flight, whose rows the store has taken back. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
    void abandon() {
        abandoned++;
        inFlight = null;
    }

    /**
     * How many groups have been abandoned. A read during which this grows may have seen rows that were never committed
     * and of which the log no longer knows, so it must be made again.
     */
    int abandoned() {
        return abandoned;
    }

    /**
     * Forgets what only a retired snapshot needed.
     *
     * @param heir the newest snapshot that is held and older than it, or {@link #NOBODY}
     */
    void release(long reader, long heir) {
        for (Key key : keptByReader.removeAll(reader)) {
            if (heir != NOBODY && isFirstAfter(heir, key)) {
                keptByReader.put(heir, key);
            } else {
                bytes -= weight(requireNonNull(kept.remove(key)));
            }
        }
    }

    private boolean isFirstAfter(long sequence, Key key) {
        Key earlier = kept.lowerKey(key);
        return earlier == null
                || earlier.sequence <= sequence
                || earlier.slot != key.slot
                || !Arrays.equals(earlier.fence, key.fence);
    }

    long bytes() {
        return bytes;
    }

    /** The first change to a row after a commit, or null if there has been none. */
    @Nullable
    Change firstAfter(long sequence, long slot, byte[] fence) {
        // Read first: a group enters the map before it stops being in flight.
        Group group = inFlight;
        Map.Entry<Key, Change> entry = kept.ceilingEntry(new Key(slot, fence, sequence + 1));
        if (entry != null && entry.getKey().slot == slot && Arrays.equals(entry.getKey().fence, fence)) {
            return entry.getValue();
        }
        if (group == null || group.sequence <= sequence) {
            return null;
        }
        int found = search(group, slot, fence);
        return found >= 0 ? group.changes.get(found) : null;
    }

    /** The block that answered a probe as of a commit, if a later commit has replaced it. */
    @Nullable
    Block replacedBlock(long sequence, long slot, byte[] probe) {
        Group group = inFlight;
        Map.Entry<Key, Change> entry = kept.ceilingEntry(new Key(slot, probe, sequence + 1));
        while (entry != null && entry.getKey().slot == slot) {
            Key key = entry.getKey();
            if (key.sequence <= sequence) {
                entry = kept.ceilingEntry(new Key(slot, key.fence, sequence + 1));
            } else if (entry.getValue().before() instanceof Block block) {
                if (block.answers(probe)) {
                    return block;
                }
                break;
            } else {
                entry = kept.ceilingEntry(new Key(slot, key.fence, Long.MAX_VALUE));
            }
        }
        if (group != null && group.sequence > sequence) {
            int found = search(group, slot, probe);
            for (int i = found >= 0 ? found : -found - 1;
                    i < group.changes.size() && group.changes.get(i).slot() == slot;
                    i++) {
                if (group.changes.get(i).before() instanceof Block block) {
                    return block.answers(probe) ? block : null;
                }
            }
        }
        return null;
    }

    /** The first change after a commit to each row from one place up to and including another. */
    List<Change> firstAfter(long sequence, Change from, Change through) {
        Group group = inFlight;
        SortedSet<Change> first = new TreeSet<>(Change.ORDER);
        kept.subMap(new Key(from.slot(), from.fence(), 0), new Key(through.slot(), through.fence(), Long.MAX_VALUE))
                .forEach((key, change) -> {
                    if (key.sequence > sequence) {
                        first.add(change);
                    }
                });
        if (group != null && group.sequence > sequence) {
            int start = search(group, from.slot(), from.fence());
            int end = search(group, through.slot(), through.fence());
            first.addAll(group.changes.subList(start >= 0 ? start : -start - 1, end >= 0 ? end + 1 : -end - 1));
        }
        return List.copyOf(first);
    }

    private static int search(Group group, long slot, byte[] fence) {
        return Collections.binarySearch(group.changes, new Change(slot, fence, null, null), Change.ORDER);
    }

    private static int weight(Change change) {
        Stored before = change.before();
        return ENTRY_BYTES + (before == null ? 0 : before.weight());
    }
}

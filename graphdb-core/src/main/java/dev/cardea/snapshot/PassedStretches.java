package dev.cardea.snapshot;

import dev.cardea.layout.Slots;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** The stretches of scans that a full cache has lately let pass, without their rows. */
final class PassedStretches {
    private static final long NEVER = Long.MAX_VALUE;

    /** Two scans of the same vertices need not cut them into quite the same stretches, so the start is rounded. */
    private record Name(long start, int part) {}

    /** What {@link #bytes} was when each last came, oldest first. */
    private final Map<Name, Long> times = new LinkedHashMap<>();

    /** The weight of all that has passed. */
    private long bytes;

    /**
     * Notes that a stretch has come, and returns how much has passed since it last did, itself included.
     *
     * @param memoryBytes past this it forgets, and returns the largest number
     */
    long note(long firstSlot, long weight, long memoryBytes) {
        Name name = new Name(Slots.vertexOf(firstSlot) / Cache.LEAST_STRETCH, Slots.partOf(firstSlot));
        Long last = times.remove(name);
        long distance = last == null ? NEVER : bytes - last;
        times.put(name, bytes);
        bytes += weight;
        for (Iterator<Long> oldest = times.values().iterator();
                oldest.hasNext() && bytes - oldest.next() > memoryBytes; ) {
            oldest.remove();
        }
        return distance;
    }
}

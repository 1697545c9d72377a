package dev.cardea.snapshot;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The stretches of scans that a full cache has lately let pass, without their rows. One that comes again while it is
 * still remembered belongs to a scan that is repeated and that might fit.
 */
final class PassedStretches {
    /** What each weighed, oldest first. */
    private final Map<Long, Long> weights = new LinkedHashMap<>();

    private long bytes;

    /** Notes that a stretch has come, and says whether no more than {@code withinBytes} have passed since it last did. */
    boolean isBack(long name, long weight, long withinBytes) {
        Long before = weights.remove(name);
        weights.put(name, weight);
        bytes += before == null ? weight : weight - before;
        for (Iterator<Long> oldest = weights.values().iterator(); bytes > withinBytes; oldest.remove()) {
            bytes -= oldest.next();
        }
        return before != null;
    }
}

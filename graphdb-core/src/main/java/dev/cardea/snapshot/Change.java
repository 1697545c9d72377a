package dev.cardea.snapshot;

import dev.cardea.layout.Stored;
import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * What a commit does to one row of a slot.
 *
 * @param before null if no block had this fence; an empty slot is never null, but an absent row or an empty block
 * @param after likewise
 */
public record Change(
        long slot,
        byte[] fence,
        @Nullable Stored before,
        @Nullable Stored after) {

    /** The order of the store's keys. */
    public static final Comparator<Change> ORDER =
            (a, b) -> a.slot != b.slot ? Long.compare(a.slot, b.slot) : Arrays.compareUnsigned(a.fence, b.fence);
}

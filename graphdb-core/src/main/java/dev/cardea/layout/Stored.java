package dev.cardea.layout;

import dev.cardea.codec.Terms;
import org.jspecify.annotations.Nullable;

/** One row of a slot, decoded. Its content never changes; the mutable fields belong to the cache. */
public abstract sealed class Stored permits Block, VertexRow {
    /** The fence of a run's last block, and of a vertex row. No posting sorts this late. */
    public static final byte[] TAIL = {(byte) Terms.LAST};

    /** The first commit at which the cache knows this to be the row's value. */
    public long since;

    /** Whether it has been read since the cache last looked for something to evict. */
    public boolean used;

    /** Whether the cache keeps it only for a moment. */
    public boolean newcomer;

    public abstract long slot();

    /** The part of the key after the slot. */
    public abstract byte[] fence();

    /** The stored value, or null if this stands for the absence of a row. */
    public abstract byte @Nullable [] encode();

    /** Reads a little of each of its arrays, which brings them near the processor, and returns what it has read. */
    public abstract int touch();

    /** Roughly the heap that it takes. */
    public abstract int weight();

    public final boolean isTail() {
        return fence()[0] == TAIL[0];
    }

    /** Decodes a row, or with a null value makes what stands for an empty slot. */
    public static Stored decode(long slot, byte[] fence, byte @Nullable [] value) {
        if (Slots.isRow(slot)) {
            return value == null
                    ? VertexRow.absent(Slots.vertexOf(slot))
                    : new VertexRow(Slots.vertexOf(slot), value, value.length, true);
        }
        return value == null ? Block.empty(slot) : BlockFormat.decode(slot, fence, value);
    }
}

package dev.cardea.draft;

import dev.cardea.layout.Block;
import dev.cardea.snapshot.Snapshot;
import java.util.Arrays;

/**
 * One run as a draft saw it at some moment: the draft's own blocks, and the snapshot's for the rest. It never changes,
 * which is why an iterator is not disturbed by the writes that its results cause.
 *
 * @param own in the order of their fences
 */
record Run(Snapshot base, long slot, Block[] own) {
    static final Block[] NO_BLOCKS = {};

    /** The block that {@link Block#answers} a probe. */
    Block block(byte[] probe, int readAhead) {
        int index = ceiling(own, 0, probe);
        return index < own.length && own[index].answers(probe) ? own[index] : base.block(slot, probe, readAhead);
    }

    Block tail() {
        return own.length > 0 && own[own.length - 1].isTail() ? own[own.length - 1] : base.tail(slot);
    }

    /** The index of the first block, from {@code from}, whose fence is at or after the probe. */
    static int ceiling(Block[] blocks, int from, byte[] probe) {
        int index = from;
        int beyond = blocks.length;
        while (index < beyond) {
            int middle = (index + beyond) >>> 1;
            if (Arrays.compareUnsigned(blocks[middle].fence(), probe) < 0) {
                index = middle + 1;
            } else {
                beyond = middle;
            }
        }
        return index;
    }
}

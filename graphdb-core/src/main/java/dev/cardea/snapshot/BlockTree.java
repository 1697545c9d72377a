package dev.cardea.snapshot;

import com.google.common.collect.AbstractSequentialIterator;
import com.google.common.primitives.Longs;
import dev.cardea.layout.Block;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Keys;
import dev.cardea.layout.Stored;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The cached blocks of one long run, by fence, in two levels of arrays. One thread at a time changes it. A reader takes
 * no lock, and sees a block that was there at some moment of its call.
 */
final class BlockTree {
    private static final int MOST_IN_LEAF = 64;

    /** No leaf is empty. A leaf's fence is at or after those of its blocks, and before those of the next leaf's. */
    private volatile Node<Node<Block>> root = Node.empty();

    /**
     * Items by fence. An item may be replaced; any other change makes a new node.
     *
     * @param prefix what all the fences start with
     * @param heads each fence's next eight bytes, which settle most comparisons without following a reference
     */
    private record Node<T>(byte[] prefix, long[] heads, byte[][] fences, AtomicReferenceArray<T> items) {
        static <T> Node<T> empty() {
            return new Node<>(Fields.EMPTY, new long[0], new byte[0][], new AtomicReferenceArray<>(0));
        }

        int size() {
            return heads.length;
        }

        /** How many of the first {@code count} fences sort before the probe. */
        int rank(byte[] probe, int count) {
            for (int i = 0; i < prefix.length; i++) {
                if (i == probe.length || probe[i] != prefix[i]) {
                    return i == probe.length || Byte.compareUnsigned(probe[i], prefix[i]) < 0 ? 0 : count;
                }
            }
            long head = headOf(probe, prefix.length);
            int rank = 0;
            for (int beyond = count; rank < beyond; ) {
                int middle = (rank + beyond) >>> 1;
                int order = heads[middle] != head
                        ? Long.compareUnsigned(heads[middle], head)
                        : Arrays.compareUnsigned(fences[middle], probe);
                if (order < 0) {
                    rank = middle + 1;
                } else {
                    beyond = middle;
                }
            }
            return rank;
        }

        boolean holds(int index, byte[] fence) {
            return index < size() && Arrays.equals(fences[index], fence);
        }

        Node<T> with(int index, byte[] fence, T item) {
            Node<T> next = sized(size() + 1);
            copy(0, next, 0, index);
            next.heads[index] = headOf(fence, prefix.length);
            next.fences[index] = fence;
            next.items.setPlain(index, item);
            copy(index, next, index + 1, size() - index);
            return next.refitted();
        }

        /** Without the items from one index up to another. */
        Node<T> without(int from, int to) {
            Node<T> next = sized(size() - (to - from));
            copy(0, next, 0, from);
            copy(to, next, from, size() - to);
            return next.refitted();
        }

        /** With the prefix that its fences have now. */
        private Node<T> refitted() {
            int shared = size() < 2 ? 0 : Arrays.mismatch(fences[0], fences[size() - 1]);
            if (shared == prefix.length) {
                return this;
            }
            Arrays.setAll(heads, i -> headOf(fences[i], shared));
            return new Node<>(shared == 0 ? Fields.EMPTY : Arrays.copyOf(fences[0], shared), heads, fences, items);
        }

        private Node<T> sized(int size) {
            return new Node<>(prefix, new long[size], new byte[size][], new AtomicReferenceArray<>(size));
        }

        private void copy(int from, Node<T> target, int to, int count) {
            System.arraycopy(heads, from, target.heads, to, count);
            System.arraycopy(fences, from, target.fences, to, count);
            for (int i = 0; i < count; i++) {
                target.items.setPlain(to + i, items.getPlain(from + i));
            }
        }

        private static long headOf(byte[] fence, int from) {
            return Longs.fromByteArray(Arrays.copyOfRange(fence, Math.min(from, fence.length), from + Long.BYTES));
        }
    }

    boolean isEmpty() {
        return root.size() == 0;
    }

    /** The first block whose fence is at or after the probe. */
    @Nullable
    Block ceiling(byte[] probe) {
        Node<Node<Block>> top = root;
        for (int index = leafFor(top, probe); index < top.size(); index++) {
            Node<Block> leaf = top.items.get(index);
            int rank = leaf.rank(probe, leaf.size());
            if (rank < leaf.size()) {
                return leaf.items.get(rank);
            }
        }
        return null;
    }

    /** Returns the block that it replaces. */
    @Nullable
    Block put(Block block) {
        byte[] fence = block.fence();
        Node<Node<Block>> top = root;
        if (top.size() == 0) {
            root = top.with(0, Stored.TAIL, Node.<Block>empty().with(0, fence, block));
            return null;
        }
        int index = leafFor(top, fence);
        Node<Block> leaf = top.items.get(index);
        int rank = leaf.rank(fence, leaf.size());
        if (leaf.holds(rank, fence)) {
            return leaf.items.getAndSet(rank, block);
        }
        Node<Block> grown = leaf.with(rank, fence, block);
        if (grown.size() <= MOST_IN_LEAF) {
            top.items.set(index, grown);
            return null;
        }
        int half = grown.size() / 2;
        byte[] upper = index == top.size() - 1 ? Stored.TAIL : top.fences[index];
        root = top.without(index, index + 1)
                .with(index, upper, grown.without(0, half))
                .with(index, grown.fences[half - 1], grown.without(half, grown.size()));
        return null;
    }

    /** Returns the block that it removes. */
    @Nullable
    Block remove(byte[] fence) {
        Node<Node<Block>> top = root;
        int index = leafFor(top, fence);
        Node<Block> leaf = top.size() == 0 ? Node.empty() : top.items.get(index);
        int rank = leaf.rank(fence, leaf.size());
        if (!leaf.holds(rank, fence)) {
            return null;
        }
        if (leaf.size() == 1) {
            root = top.without(index, index + 1);
        } else {
            top.items.set(index, leaf.without(rank, rank + 1));
        }
        return leaf.items.get(rank);
    }

    /** Its blocks, while it may change: each is found when its turn comes. */
    Iterable<Block> blocks() {
        return () -> new AbstractSequentialIterator<Block>(ceiling(Fields.EMPTY)) {
            @Override
            protected @Nullable Block computeNext(Block previous) {
                return ceiling(Keys.successor(previous.fence()));
            }
        };
    }

    /** The last leaf takes whatever is past the others. */
    private static int leafFor(Node<Node<Block>> top, byte[] probe) {
        return top.rank(probe, top.size() - 1);
    }
}

package dev.cardea.layout;

import com.carrotsearch.hppc.IntArrayList;
import dev.cardea.codec.ByteWriter;
import java.util.Arrays;
import java.util.List;

/** Takes postings in ascending order and cuts them into blocks. It can be used again after each {@link #cut}. */
public final class BlockBuilder {
    /** A block's weight is its bytes plus a share for each posting: at most 128 postings, and fewer large ones. */
    private static final int POSTING_WEIGHT = 40;

    private static final int MAX_WEIGHT = 128 * POSTING_WEIGHT;

    private final ByteWriter terms = new ByteWriter(64);
    private final ByteWriter payloads = new ByteWriter(256);
    private final IntArrayList termEnds = new IntArrayList();
    private int[] groupOf = new int[16];
    private int[] payloadEnds = new int[16];
    private long[] firsts = new long[16];
    private long[] seconds = new long[16];
    private int size;

    public void add(byte[] term, long first, long second, byte[] payload) {
        enterGroup(term, 0, term.length);
        reserve(1);
        groupOf[size] = termEnds.size() - 1;
        payloadEnds[size] = payloads.put(payload).size();
        firsts[size] = first;
        seconds[size++] = second;
    }

    /** Copies a block's postings from one rank up to another. */
    public void add(Block block, int from, int to) {
        if (from >= to) {
            return;
        }
        reserve(to - from);
        int shift = payloads.size() - block.payloadStart(from);
        payloads.put(block.bytes(), block.payloadStart(from), block.payloadEnd(to - 1));
        for (int group = block.groupOf(from), i = from; i < to; group++) {
            enterGroup(block.bytes(), block.termStart(group), block.termEnd(group));
            int end = Math.min(to, block.groupStart(group + 1));
            Arrays.fill(groupOf, size + i - from, size + end - from, termEnds.size() - 1);
            i = end;
        }
        block.copyTo(firsts, seconds, payloadEnds, size, from, to, shift);
        size += to - from;
    }

    /** Whether what it holds is too little for a block of its own. */
    public boolean isSparse() {
        return weightBefore(size) < MAX_WEIGHT / 8;
    }

    /**
     * Cuts what it holds into blocks that together cover the positions from {@code low} to {@code fence}.
     *
     * @param growing whether postings arrive at the end, so that the earlier blocks need no room to spare
     */
    public void cut(long slot, byte[] low, byte[] fence, boolean growing, List<Block> blocks) {
        long total = weightBefore(size);
        long pieces = Math.max(1, (total + MAX_WEIGHT - 1) / MAX_WEIGHT);
        long target = growing ? MAX_WEIGHT : (total + pieces - 1) / pieces;
        int from = 0;
        byte[] start = low;
        for (int i = 1; pieces > 1 && i < size; i++) {
            if (weightBefore(i) - weightBefore(from) >= target) {
                byte[] end = fenceBefore(i);
                blocks.add(slice(slot, start, end, from, i));
                from = i;
                start = end;
            }
        }
        blocks.add(slice(slot, start, fence, from, size));
        clear();
    }

    public void clear() {
        terms.clear();
        payloads.clear();
        termEnds.elementsCount = 0;
        size = 0;
    }

    private long weightBefore(int posting) {
        return posting == 0
                ? 0
                : (long) posting * POSTING_WEIGHT + payloadEnds[posting - 1] + termEnds.get(groupOf[posting - 1]);
    }

    /** Between groups the term alone separates, so a seek for a term lands on the block that starts with it. */
    private byte[] fenceBefore(int posting) {
        int group = groupOf[posting];
        byte[] term = Arrays.copyOfRange(terms.buffer(), termStart(group), termEnds.get(group));
        return group != groupOf[posting - 1] ? term : Posting.position(term, firsts[posting], seconds[posting]);
    }

    private Block slice(long slot, byte[] low, byte[] fence, int from, int to) {
        int count = to - from;
        int firstGroup = count == 0 ? 0 : groupOf[from];
        int groups = count == 0 ? 0 : groupOf[to - 1] - firstGroup + 1;
        int termsFrom = termStart(firstGroup);
        int termBytes = termStart(firstGroup + groups) - termsFrom;
        int payloadsFrom = from == 0 ? 0 : payloadEnds[from - 1];
        int payloadBytes = count == 0 ? 0 : payloadEnds[to - 1] - payloadsFrom;

        byte[] bytes = new byte[termBytes + payloadBytes];
        System.arraycopy(terms.buffer(), termsFrom, bytes, 0, termBytes);
        System.arraycopy(payloads.buffer(), payloadsFrom, bytes, termBytes, payloadBytes);
        int[] ends = new int[2 * groups + (payloadBytes > 0 ? count : 0)];
        for (int group = 0; group < groups; group++) {
            ends[group] = termEnds.get(firstGroup + group) - termsFrom;
        }
        boolean anySecond = false;
        for (int i = 0; i < count; i++) {
            ends[groups + groupOf[from + i] - firstGroup] = i + 1;
            anySecond |= seconds[from + i] != 0;
            if (payloadBytes > 0) {
                ends[2 * groups + i] = termBytes + payloadEnds[from + i] - payloadsFrom;
            }
        }
        long[] numbers = new long[anySecond ? 2 * count : count];
        System.arraycopy(firsts, from, numbers, 0, count);
        System.arraycopy(seconds, from, numbers, count, numbers.length - count);
        return new Block(slot, low, fence, count, groups, ends, bytes, numbers, Block.NO_LONGS);
    }

    private int termStart(int group) {
        return group == 0 ? 0 : termEnds.get(group - 1);
    }

    private void enterGroup(byte[] bytes, int from, int to) {
        int last = termEnds.size() - 1;
        if (last < 0 || !Arrays.equals(terms.buffer(), termStart(last), terms.size(), bytes, from, to)) {
            termEnds.add(terms.put(bytes, from, to).size());
        }
    }

    private void reserve(int more) {
        if (size + more > firsts.length) {
            int room = 2 * (size + more);
            groupOf = Arrays.copyOf(groupOf, room);
            payloadEnds = Arrays.copyOf(payloadEnds, room);
            firsts = Arrays.copyOf(firsts, room);
            seconds = Arrays.copyOf(seconds, room);
        }
    }
}

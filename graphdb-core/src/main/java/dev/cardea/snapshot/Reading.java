package dev.cardea.snapshot;

import dev.cardea.layout.Block;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Stored;
import dev.cardea.layout.VertexRow;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One transaction's way into a snapshot. It holds the last stretch of a scan that the cache has not taken, so that a scan
 * of more than fits the cache takes neither room nor turns there. And when vertex after vertex is missed, it reads ahead.
 * Threads may share it: a stretch never changes, and the rest is only a guess.
 */
public final class Reading {
    /** So many misses cost more than reading the shortest stretch. Later it reads ahead as far as it has come in order. */
    private static final int MISSES_OF_A_SCAN = 8;

    public static final int LONGEST_STRETCH = 128;

    /** Rows of neighbouring vertices, by their numbers from the first. */
    private record Stretch(long first, @Nullable Stored[] rows) {}

    /** What it knows of a scan of one part of the vertices. */
    private static final class Scan {
        @Nullable
        Stretch stretch;

        long lastRead;
        int inOrder;

        /** The first slots of the first and the latest stretch since it last went back. */
        long began;

        long latest = Long.MAX_VALUE;

        Progress reach(long firstSlot, long lastSlot) {
            began = firstSlot > latest ? began : firstSlot;
            latest = firstSlot;
            return new Progress(firstSlot, 1 + (firstSlot - began) / (lastSlot - firstSlot + Slots.PER_VERTEX));
        }
    }

    private final Snapshot snapshot;

    /** One for each part, once there is any sign of a scan. */
    private volatile Scan @Nullable [] scans;

    public Reading(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    /** Where to stop reading ahead from a vertex. The cache and the store know a scan again by its stretches. */
    public static long endOfStretch(long vertex) {
        return vertex - vertex % LONGEST_STRETCH + LONGEST_STRETCH;
    }

    /** The vertex's row, which may say that it is absent. */
    public VertexRow vertex(long number) {
        return (VertexRow) tailOf(Slots.row(number));
    }

    public Block tail(long slot) {
        return (Block) tailOf(slot);
    }

    /** As {@link Snapshot#prefetch}, for slots that are all the same part of their vertices. */
    public void prefetch(long[] slots, int count) {
        // What is missing of a stretch is part of a scan too, however little it is.
        Progress scan = Snapshot.isStretch(slots, count) ? scanOf(slots[0]).reach(slots[0], slots[count - 1]) : null;
        Stored[] passing = snapshot.prefetch(slots, count, scan);
        if (passing.length > 0) {
            long first = Slots.vertexOf(passing[0].slot());
            @Nullable
            Stored[] rows = new Stored[(int) (Slots.vertexOf(passing[passing.length - 1].slot()) - first + 1)];
            for (Stored row : passing) {
                rows[(int) (Slots.vertexOf(row.slot()) - first)] = row;
            }
            scanOf(passing[0].slot()).stretch = new Stretch(first, rows);
        }
    }

    private Stored tailOf(long slot) {
        Stored cached = snapshot.cached(slot);
        return cached != null ? cached : uncached(slot);
    }

    private Stored uncached(long slot) {
        Scan scan = scanOf(slot);
        long vertex = Slots.vertexOf(slot);
        Stored row = held(scan.stretch, vertex);
        if (row == null && !Slots.isShared(slot) && goesOn(scan, vertex)) {
            long ahead = Math.min(scan.inOrder, endOfStretch(vertex) - vertex);
            long[] slots = new long[(int) Math.max(ahead, Cache.LEAST_STRETCH)];
            Arrays.setAll(slots, i -> slot + (long) i * Slots.PER_VERTEX);
            prefetch(slots, slots.length);
            scan.lastRead = vertex + slots.length - 1;
            scan.inOrder += slots.length;
            row = held(scan.stretch, vertex);
        }
        return row != null ? row : snapshot.tailOf(slot);
    }

    /** Notes a miss, and says whether it looks like part of a scan. */
    private static boolean goesOn(Scan scan, long vertex) {
        boolean follows = vertex > scan.lastRead && vertex <= scan.lastRead + Snapshot.MOST_STRETCH_SPACING;
        scan.lastRead = vertex;
        scan.inOrder = follows ? Math.min(scan.inOrder + 1, LONGEST_STRETCH) : 0;
        return scan.inOrder >= MISSES_OF_A_SCAN;
    }

    private static @Nullable Stored held(@Nullable Stretch stretch, long vertex) {
        return stretch != null && vertex >= stretch.first && vertex - stretch.first < stretch.rows.length
                ? stretch.rows[(int) (vertex - stretch.first)]
                : null;
    }

    private Scan scanOf(long slot) {
        Scan[] all = scans;
        if (all == null) {
            all = new Scan[Slots.PER_VERTEX];
            Arrays.setAll(all, part -> new Scan());
            scans = all;
        }
        return all[Slots.partOf(slot)];
    }
}

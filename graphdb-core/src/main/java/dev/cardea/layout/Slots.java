package dev.cardea.layout;

import dev.cardea.catalog.Kind;

/** Slot numbers. Each vertex owns three neighbouring ones, and every fourth is left for the runs of the whole graph. */
public final class Slots {
    /** Postings (label, vertex), with every vertex also under {@link #EVERY_LABEL}. */
    public static final long LABELS = shared(1);

    /** Postings (edge label, vertex) for each vertex that such an edge leaves. */
    public static final long EDGE_SOURCES = shared(2);

    /** Postings (nothing, edge) that carry the edge's address. */
    public static final long LOCATOR = shared(3);

    /** Postings (name) that carry the value of a graph variable. */
    public static final long VARIABLES = shared(6);

    public static final int EVERY_LABEL = 0;

    /** How far apart the slots of neighbouring vertices are. */
    public static final int PER_VERTEX = 4;

    private static final int FIRST_INDEX = 8;

    /** The slots that a vertex owns. */
    public enum Part {
        ROW(0),
        OUTGOING(1),
        INCOMING(2);

        private final int offset;

        Part(int offset) {
            this.offset = offset;
        }

        public long of(long vertex) {
            return (vertex << 2) | offset;
        }

        /** A bit of its own, for sets of parts. */
        public int bit() {
            return 1 << offset;
        }
    }

    private Slots() {}

    public static long row(long vertex) {
        return Part.ROW.of(vertex);
    }

    /** Postings (label, neighbour, edge) that carry the edge's properties. */
    public static long edges(long vertex, boolean outgoing) {
        return (outgoing ? Part.OUTGOING : Part.INCOMING).of(vertex);
    }

    /** Postings (id, element) for the elements whose id a user chose. */
    public static long userIds(Kind kind) {
        return shared(kind == Kind.VERTEX ? 4 : 5);
    }

    /** Postings (values, element). */
    public static long index(int id) {
        return shared(FIRST_INDEX + (long) id);
    }

    public static boolean isRow(long slot) {
        return (slot & 3) == 0;
    }

    /** Whether it belongs to the whole graph and not to one vertex. */
    public static boolean isShared(long slot) {
        return (slot & 3) == 3;
    }

    public static boolean isOutgoing(long slot) {
        return (slot & 3) == 1;
    }

    public static boolean isEdges(long slot) {
        return isOutgoing(slot) || (slot & 3) == 2;
    }

    public static long vertexOf(long slot) {
        return slot >>> 2;
    }

    /** Which of its vertex's slots it is, from 0. */
    public static int partOf(long slot) {
        return (int) slot & (PER_VERTEX - 1);
    }

    private static long shared(long number) {
        return (number << 2) | 3;
    }
}

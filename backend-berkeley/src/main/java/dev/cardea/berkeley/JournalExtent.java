package dev.cardea.berkeley;

/** The journal's files from {@code first} to {@code last}, whose batches reach the offset {@code end} in the last. */
record JournalExtent(long first, long last, long end) {
    static final JournalExtent NONE = new JournalExtent(1, 0, 0);

    boolean isEmpty() {
        return first > last;
    }
}

package dev.cardea.snapshot;

/**
 * How far a scan has come.
 *
 * @param firstSlot of the stretch that it is at
 * @param stretches how many such stretches it has covered, that one included
 */
record Progress(long firstSlot, long stretches) {}

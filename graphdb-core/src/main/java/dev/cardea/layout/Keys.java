package dev.cardea.layout;

import dev.cardea.codec.ByteReader;
import dev.cardea.codec.ByteWriter;
import java.util.Arrays;

/** The store's keys. The first byte says which table a row belongs to. */
public final class Keys {
    private static final int SYSTEM = 1;
    private static final int NAMES = 2;
    private static final int SEARCH_LOG = 3;
    private static final int SLOTS = 4;
    private static final int REPLACED = 5;

    /** The format version and the graph's id. Its first varint is the version in every format. */
    public static final byte[] IDENTITY = {SYSTEM, 1};

    public static final byte[] HEAD = {SYSTEM, 2};
    public static final byte[] CATALOG = {SYSTEM, 3};

    /** There while an import writes straight to the store. */
    public static final byte[] IMPORT = {SYSTEM, 4};

    private Keys() {}

    public static byte[] name(int space, int number) {
        return new ByteWriter(8).put(NAMES).put(space).ordered(number).toBytes();
    }

    public static int numberOfName(byte[] key) {
        return (int) new ByteReader(key, 2).ordered();
    }

    /** The elements whose documents a commit changed in one mixed index. */
    public static byte[] searchLog(int index, long sequence) {
        return new ByteWriter(16)
                .put(SEARCH_LOG)
                .ordered(index)
                .ordered(sequence)
                .toBytes();
    }

    public static long sequenceOfSearchLog(byte[] key) {
        return new ByteReader(key, 2 + key[1]).ordered();
    }

    public static byte[] slot(long slot, byte[] fence) {
        return new ByteWriter(10 + fence.length)
                .put(SLOTS)
                .ordered(slot)
                .put(fence)
                .toBytes();
    }

    /** No slot's key sorts this late. */
    public static byte[] afterSlots() {
        return new byte[] {SLOTS + 1};
    }

    public static long slotOf(byte[] slotKey) {
        return new ByteReader(slotKey, 1).ordered();
    }

    public static byte[] fenceOf(byte[] slotKey) {
        return Arrays.copyOfRange(slotKey, 2 + slotKey[1], slotKey.length);
    }

    /** Where an import keeps the old value of a row that it replaces. */
    public static byte[] replaced(byte[] key) {
        return new ByteWriter(1 + key.length).put(REPLACED).put(key).toBytes();
    }

    public static byte[] originalOf(byte[] replacedKey) {
        return Arrays.copyOfRange(replacedKey, 1, replacedKey.length);
    }

    /** The least key or position after this one. */
    public static byte[] successor(byte[] key) {
        return Arrays.copyOf(key, key.length + 1);
    }
}

package dev.cardea.berkeley;

import com.sleepycat.je.log.LogEntryType;
import com.sleepycat.util.PackedInteger;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.Adler32;
import org.jspecify.annotations.Nullable;

/** Reads the entries of JE's log from bytes, without a call into the environment. */
final class LogEntries {
    // An entry's header, little-endian: Adler-32 of all that follows, type, flags, previous offset, size of the body.
    private static final int CHECKSUM_BYTES = 4;
    private static final int TYPE_AT = 4;
    private static final int FLAGS_AT = 5;
    private static final int SIZE_AT = 10;
    private static final int HEADER_BYTES = 14;

    /** The header's flags that leave the layout as it is. */
    private static final byte PROVISIONAL = (byte) 0xC0;

    // A row's body, as LNLogEntry writes it: two bytes of these flags, bookkeeping, the value's length, the value, the
    // key.
    private static final int HAS_ROLLBACK_PLACE = 0x020;
    private static final int HAS_ARRAYS = 0x00C;
    private static final int HAS_NUMBERS = 0x3D0;

    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private LogEntries() {}

    /** The length of the entry that starts at {@code at}, or 0 unless it is whole before {@code end} and has the right checksum. */
    static int intactLength(byte[] log, int at, int end) {
        int size = end - at < HEADER_BYTES ? -1 : (int) INT.get(log, at + SIZE_AT);
        if (size < 0 || size > end - at - HEADER_BYTES) {
            return 0;
        }
        Adler32 checksum = new Adler32();
        checksum.update(log, at + CHECKSUM_BYTES, HEADER_BYTES - CHECKSUM_BYTES + size);
        return (int) checksum.getValue() == (int) INT.get(log, at) ? HEADER_BYTES + size : 0;
    }

    /** The value in the entry at {@code at}, if that is intact and is a row with this key. */
    static byte @Nullable [] valueOf(byte[] key, byte[] log, int at, int end) {
        int length = intactLength(log, at, end);
        LogEntryType type = length == 0 ? null : LogEntryType.findType(log[at + TYPE_AT]);
        if (type == null || !type.isUserLNType() || (log[at + FLAGS_AT] & ~PROVISIONAL) != 0) {
            return null;
        }
        int sized = pastBookkeeping(log, at + HEADER_BYTES, type.isTransactional());
        int value = pastNumbers(log, sized, 1);
        int keyAt = at + length - key.length;
        return keyAt >= value
                        && PackedInteger.readInt(log, sized) == keyAt - value
                        && Arrays.equals(log, keyAt, at + length, key, 0, key.length)
                ? Arrays.copyOfRange(log, value, keyAt)
                : null;
    }

    /** JE's own reader makes an object of each of these fields, a whole transaction among them. */
    private static int pastBookkeeping(byte[] log, int body, boolean transactional) {
        int flags = Byte.toUnsignedInt(log[body]) | Byte.toUnsignedInt(log[body + 1]) << Byte.SIZE;
        // The database; then the transaction, its previous entry, and what a rollback would go back to.
        int at = pastNumbers(log, body + 2, transactional ? 3 + Integer.bitCount(flags & HAS_ROLLBACK_PLACE) : 1);
        for (int arrays = Integer.bitCount(flags & HAS_ARRAYS); arrays > 0; arrays--) {
            at = pastNumbers(log, at, 1) + PackedInteger.readInt(log, at);
        }
        return pastNumbers(log, at, Integer.bitCount(flags & HAS_NUMBERS));
    }

    private static int pastNumbers(byte[] log, int first, int count) {
        int at = first;
        for (int i = 0; i < count; i++) {
            at += PackedInteger.getReadLongLength(log, at);
        }
        return at;
    }
}

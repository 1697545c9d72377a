package dev.cardea.berkeley;

import com.sleepycat.je.dbi.EnvironmentImpl;
import com.sleepycat.je.log.ChecksumException;
import com.sleepycat.je.log.LogEntryHeader;
import com.sleepycat.je.log.LogEntryType;
import com.sleepycat.je.log.entry.LNLogEntry;
import com.sleepycat.je.utilint.DbLsn;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.Adler32;
import org.jspecify.annotations.Nullable;

/** Reads the entries of JE's log from bytes, without a call into the environment. */
final class LogEntries {
    // An entry's header, little-endian: Adler-32 of all that follows, type, flags, previous offset, size of the body.
    private static final int CHECKSUM_BYTES = 4;
    private static final int SIZE_AT = 10;
    private static final int HEADER_BYTES = 14;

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
    static byte @Nullable [] valueOf(byte[] key, byte[] log, int at, int end, EnvironmentImpl environment) {
        int length = intactLength(log, at, end);
        if (length == 0) {
            return null;
        }
        try {
            ByteBuffer entry = ByteBuffer.wrap(log, at, length);
            var header = new LogEntryHeader(entry, LogEntryType.LOG_VERSION, DbLsn.NULL_LSN);
            if (!(LogEntryType.findType(header.getType()).getNewLogEntry() instanceof LNLogEntry<?> row)) {
                return null;
            }
            row.readEntry(environment, header, entry);
            row.postFetchInit(false);
            return Arrays.equals(row.getKey(), key) ? row.getData() : null;
        } catch (ChecksumException e) {
            return null;
        }
    }
}

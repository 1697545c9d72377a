package dev.cardea.berkeley;

import com.sleepycat.je.DbInternal;
import com.sleepycat.je.Environment;
import com.sleepycat.je.utilint.DbLsn;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** A place between two entries of JE's log, which is a series of numbered files. */
record LogPosition(long file, long offset) {
    static final String SUFFIX = ".jdb";

    private static final Pattern FILE_NAME = Pattern.compile("[0-9a-f]{8}\\.jdb");

    /** Where the next entry will go. JE's public API does not tell. */
    static LogPosition end(Environment environment) {
        long next = DbInternal.getNonNullEnvImpl(environment).getFileManager().getNextLsn();
        return new LogPosition(DbLsn.getFileNumber(next), DbLsn.getFileOffset(next));
    }

    /** The end of the last file of a log that nobody is writing. */
    static LogPosition endOfFiles(Path folder, Collection<String> names) throws IOException {
        String last = "";
        for (String name : names) {
            if (FILE_NAME.matcher(name).matches() && name.compareTo(last) > 0) {
                last = name;
            }
        }
        return new LogPosition(HexFormat.fromHexDigitsToLong(last, 0, 8), Files.size(folder.resolve(last)));
    }

    boolean isBefore(LogPosition other) {
        return file != other.file ? file < other.file : offset < other.offset;
    }

    String fileName() {
        return HexFormat.of().toHexDigits((int) file) + SUFFIX;
    }

    /** Whether this position's file holds whole entries with the right checksums from its start up to here. */
    boolean isIntactIn(Path folder) throws IOException {
        byte[] log;
        try (InputStream in = Files.newInputStream(folder.resolve(fileName()))) {
            log = new byte[Math.toIntExact(offset)];
            if (in.readNBytes(log, 0, log.length) < log.length) {
                return false;
            }
        }
        for (int at = 0, length; at < log.length; at += length) {
            length = LogEntries.intactLength(log, at, log.length);
            if (length == 0) {
                return false;
            }
        }
        return true;
    }
}

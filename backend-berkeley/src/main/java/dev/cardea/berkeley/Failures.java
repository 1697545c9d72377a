package dev.cardea.berkeley;

import com.google.common.base.Throwables;
import com.sleepycat.je.DiskLimitException;
import com.sleepycat.je.EnvironmentFailureException;
import com.sleepycat.je.dbi.EnvironmentFailureReason;
import com.sleepycat.je.log.ChecksumException;
import dev.cardea.CardeaException;
import dev.cardea.StorageException;
import dev.cardea.store.WriteRefusedException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns JE's many-line exceptions into one line that a user can act on. */
final class Failures {
    private static final Set<EnvironmentFailureReason> DAMAGE = EnumSet.of(
            EnvironmentFailureReason.BTREE_CORRUPTION,
            EnvironmentFailureReason.FOUND_COMMITTED_TXN,
            EnvironmentFailureReason.LOG_CHECKSUM,
            EnvironmentFailureReason.LOG_FILE_NOT_FOUND,
            EnvironmentFailureReason.LOG_INTEGRITY);

    private Failures() {}

    static CardeaException explain(Path folder, Exception failure) {
        if (failure instanceof CardeaException explained) {
            return explained;
        }
        if (failure instanceof DiskLimitException) {
            return new StorageException(noRoom(folder), failure);
        }
        Throwable root = Throwables.getRootCause(failure);
        if (root instanceof AccessDeniedException denied) {
            return new StorageException("No permission to use " + denied.getFile(), failure);
        }
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof ChecksumException) {
                return damage(folder, "part of its log fails its checksum", failure);
            }
        }
        // JE also files under these reasons some failures to open or read a file that is there and whole.
        boolean unreadable = root instanceof IOException && !firstLine(root).contains("No such file");
        if (failure instanceof EnvironmentFailureException broken
                && DAMAGE.contains(broken.getReason())
                && !unreadable) {
            return damage(folder, "part of its log is missing or corrupt", failure);
        }
        return new StorageException("The store in " + folder + " failed: " + firstLine(root), failure);
    }

    static StorageException damage(Path folder, String what, @Nullable Throwable cause) {
        return new StorageException("The store in " + folder + " is damaged: " + what + ". Restore a backup", cause);
    }

    static WriteRefusedException full(Path folder, @Nullable Throwable cause) {
        return new WriteRefusedException(
                noRoom(folder) + ". Nothing was written; writes resume when there is room", cause);
    }

    static String firstLine(Throwable failure) {
        String message = failure.getMessage();
        return message == null
                ? failure.toString()
                : message.lines().findFirst().orElse("");
    }

    private static String noRoom(Path folder) {
        return "The disk that holds " + folder + " is full, or the store has reached je.maxDisk";
    }
}

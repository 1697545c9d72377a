package dev.cardea.cli.console;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.NoSuchElementException;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/** Puts failures into words. */
public final class Failures {
    private Failures() {}

    /** One line that names the cause. */
    public static String describe(Throwable failure) {
        if (failure instanceof OutOfMemoryError) {
            return "Out of memory; allow more with CARDEA_JAVA_OPTS=-Xmx8g or the like";
        }
        if (failure instanceof StackOverflowError) {
            return "The query or the data is nested too deeply";
        }
        if (failure instanceof NoSuchElementException) {
            return "The traversal has no result";
        }
        if (failure instanceof TraversalInterruptedException) {
            return "Cancelled";
        }
        if (failure instanceof CharacterCodingException) {
            return "The input is not UTF-8";
        }
        if (failure instanceof FileSystemException file && file.getReason() == null) {
            return file.getFile()
                    + (file instanceof NoSuchFileException
                            ? ": no such file"
                            : file instanceof AccessDeniedException ? ": permission denied" : ": cannot be used");
        }
        Throwable cause = failure.getCause();
        String message = failure.getMessage();
        if (cause != null && (message == null || message.equals(cause.toString()))) {
            return describe(cause);
        }
        return message == null ? failure.toString() : CharMatcher.anyOf("\r\n").trimAndCollapseFrom(message, ' ');
    }

    /** Whether the reader of the output has gone, as {@code head} does when it has seen enough. */
    public static boolean isBrokenPipe(Throwable failure) {
        return Throwables.getRootCause(failure) instanceof IOException cause
                && "Broken pipe".equals(cause.getMessage());
    }
}

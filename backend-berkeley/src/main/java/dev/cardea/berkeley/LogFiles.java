package dev.cardea.berkeley;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The files of JE's log that direct reads are using. Any thread may read them, and a failure only reads nothing. */
final class LogFiles implements Closeable {
    private static final int MOST_OPEN = 256;

    private static final class Handle {
        /** Null if it could not be opened. */
        final @Nullable FileChannel channel;

        /** Since the last {@link #release}. */
        boolean used = true;

        Handle(@Nullable FileChannel channel) {
            this.channel = channel;
        }
    }

    private final Path folder;
    private final Map<Long, Handle> handles = new ConcurrentHashMap<>();

    LogFiles(Path folder) {
        this.folder = folder;
    }

    /** Returns how many bytes it has read, if any. */
    int read(long number, int offset, ByteBuffer into) {
        Handle handle = handles.get(number);
        if (handle == null && handles.size() < MOST_OPEN) {
            handle = handles.computeIfAbsent(number, this::open);
        }
        if (handle == null || handle.channel == null) {
            return 0;
        }
        if (!handle.used) {
            handle.used = true;
        }
        try {
            return handle.channel.read(into, offset);
        } catch (IOException e) {
            return 0;
        }
    }

    private Handle open(long number) {
        try {
            return new Handle(FileChannel.open(pathOf(number)));
        } catch (IOException e) {
            return new Handle(null);
        }
    }

    private Path pathOf(long number) {
        return folder.resolve(new LogPosition(number, 0).fileName());
    }

    /**
     * Lets go of the files that nobody has read since the last call, of those that an interrupt has closed, and of those
     * that the cleaner has deleted, which until then take disk space.
     */
    synchronized void release() throws IOException {
        for (Map.Entry<Long, Handle> entry : Map.copyOf(handles).entrySet()) {
            Handle handle = entry.getValue();
            FileChannel channel = handle.channel;
            if (handle.used && channel != null && channel.isOpen() && Files.exists(pathOf(entry.getKey()))) {
                handle.used = false;
            } else {
                handles.remove(entry.getKey());
                if (channel != null) {
                    channel.close();
                }
            }
        }
    }

    /** No read may be running. */
    @Override
    public synchronized void close() throws IOException {
        handles.values().forEach(handle -> handle.used = false);
        release();
    }
}

package dev.cardea.server.run;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/**
 * One request, from its arrival to its last message. It gets exactly one ending: its worker's, or the watchdog's if
 * that comes first, and then none of its writes are committed any more.
 */
public final class Request {
    /** Results wait for the commit up to this size, so that a client that reads only the first has it committed. */
    private static final int MAX_HELD_BYTES = 4 << 20;

    private static final long WRITABLE_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    /** Lets a request whose commit outlasted its time still report that commit. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Caller caller;
    private final int size;
    private final Job job;
    private final Reply reply;
    private final List<ByteBuf> held = new ArrayList<>(1);
    private long heldBytes;

    private BooleanSupplier hasWrites = () -> false;
    private @Nullable Thread worker;
    private long started;
    private volatile long allowedNanos = Long.MAX_VALUE;
    private long graceNanos;
    private boolean committing;
    private volatile @Nullable Refusal cancellation;

    /** @param size its bytes on the wire */
    public Request(Caller caller, int size, Job job, Reply reply) {
        this.caller = caller;
        this.size = size;
        this.job = job;
        this.reply = reply;
    }

    public Caller caller() {
        return caller;
    }

    public ByteBufAllocator allocator() {
        return caller.channel().alloc();
    }

    /** Shortens the time that it may run. Zero, which asks a stock server for no limit, changes nothing. */
    public void lowerTimeout(long millis) {
        if (millis > 0) {
            allowedNanos = Math.min(allowedNanos, TimeUnit.MILLISECONDS.toNanos(millis));
        }
    }

    /** For work whose length the data decide and no client can, such as a backup. */
    public void liftTimeout() {
        allowedNanos = Long.MAX_VALUE;
    }

    /** Sends a message that more will follow, waiting while the client is behind with reading. */
    public void sendPart(ByteBuf message) {
        hold(message);
        if (heldBytes > MAX_HELD_BYTES || !hasWrites.getAsBoolean()) {
            awaitReader();
            synchronized (this) {
                requireLive();
                sendHeld();
            }
        }
    }

    /** Keeps a message, to be sent once the request has succeeded. */
    public void hold(ByteBuf message) {
        held.add(message);
        heldBytes += message.readableBytes();
    }

    int size() {
        return size;
    }

    Job job() {
        return job;
    }

    synchronized void start(long timeoutMillis, BooleanSupplier uncommittedWrites) {
        worker = Thread.currentThread();
        started = System.nanoTime();
        hasWrites = uncommittedWrites;
        lowerTimeout(timeoutMillis);
    }

    long elapsedNanos() {
        return System.nanoTime() - started;
    }

    /** Cancels it if its time is up or its client has gone. */
    synchronized void inspect() {
        if (!caller.channel().isActive()) {
            cancel(new Refusal(ResponseStatusCode.SERVER_ERROR_TEMPORARY, "The connection has closed"));
        } else if (elapsedNanos() - graceNanos > allowedNanos) {
            cancel(new Refusal(
                    ResponseStatusCode.SERVER_ERROR_TIMEOUT,
                    "The request timed out after " + TimeUnit.NANOSECONDS.toMillis(allowedNanos)
                            + " ms and was rolled back"));
        }
    }

    /** Answers at once, since the worker may be slow to notice. It does nothing during a commit, whose outcome counts. */
    synchronized void cancel(Refusal reason) {
        if (worker != null && !committing && cancellation == null) {
            cancellation = reason;
            worker.interrupt();
            reply.fail(reason);
        }
    }

    /** Does its job, unless it has been cancelled already. */
    void run(Map<String, Object> variables) {
        // A client may have sent thousands of requests before it stopped reading.
        awaitReader();
        requireLive();
        job.run(this, variables);
    }

    private void awaitReader() {
        while (!caller.channel().isWritable() && cancellation == null) {
            LockSupport.parkNanos(WRITABLE_POLL_NANOS);
        }
    }

    private void requireLive() {
        Refusal reason = cancellation;
        if (reason != null) {
            throw reason;
        }
    }

    /** Makes a commit in the middle of the request, unless that has been cancelled. */
    void commit(Runnable commit) {
        seal();
        try {
            commit.run();
        } finally {
            synchronized (this) {
                committing = false;
                long overdue = elapsedNanos() - allowedNanos;
                if (graceNanos == 0 && overdue > -GRACE_NANOS) {
                    graceNanos = overdue + GRACE_NANOS;
                }
            }
        }
    }

    /** From here on only the worker ends the request. It throws if the watchdog has done so already. */
    synchronized void seal() {
        requireLive();
        committing = true;
    }

    /**
     * Frees the worker, which calls this last.
     *
     * @return why the request failed, or null
     */
    @Nullable
    Refusal finish(@Nullable Throwable failure) {
        synchronized (this) {
            worker = null;
        }
        Thread.interrupted();
        if (failure == null) {
            sendHeld();
            return null;
        }
        held.forEach(ByteBuf::release);
        Refusal refusal = cancellation;
        if (refusal == null) {
            refusal = Refusal.of(failure);
            reply.fail(refusal);
        }
        return refusal;
    }

    /** For a request that could not be answered, whose client would otherwise wait for ever. */
    void dropConnection() {
        Future<?> unused = caller.channel().close();
    }

    private void sendHeld() {
        held.forEach(reply::send);
        held.clear();
        heldBytes = 0;
    }
}

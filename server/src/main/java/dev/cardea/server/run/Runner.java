package dev.cardea.server.run;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.cardea.config.Settings;
import dev.cardea.server.options.ServerOptions;
import dev.cardea.structure.StandardGraph;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Admits requests, runs them and watches their time. */
public final class Runner {
    private static final Logger LOG = LoggerFactory.getLogger(Runner.class);
    private static final long WATCH_MILLIS = 20;
    private static final Duration IDLE_THREAD_LIFE = Duration.ofSeconds(2);
    private static final Duration CANCELLED_WORK_WAIT = Duration.ofSeconds(5);

    /** A decoded request takes several times its bytes. */
    private static final int HEAP_BYTES_PER_QUEUED_BYTE = 32;

    private final StandardGraph graph;
    private final BooleanSupplier uncommittedWrites;
    private final long timeoutMillis;
    private final long maxRequests;
    private final long maxBytes;
    private final int laneWidth;
    private final ThreadPoolExecutor workers;
    private final ExecutorService sessionThreads;
    private final ScheduledExecutorService watchdog;
    private final Sessions sessions;
    private final Telemetry telemetry;

    private final Set<Request> running = ConcurrentHashMap.newKeySet();
    private final AtomicInteger admitted = new AtomicInteger();
    private final AtomicLong admittedBytes = new AtomicLong();
    private volatile boolean stopping;
    private volatile boolean cancelling;

    public Runner(StandardGraph graph, Settings settings) {
        this.graph = graph;
        uncommittedWrites = graph::hasUncommittedWrites;
        timeoutMillis = settings.get(ServerOptions.TIMEOUT);
        maxRequests = settings.get(ServerOptions.MAX_QUEUE);
        maxBytes = Math.max(
                2 * settings.get(ServerOptions.MAX_REQUEST_SIZE),
                Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_QUEUED_BYTE);
        int threads = settings.get(ServerOptions.THREADS).intValue();
        laneWidth = Math.max(1, threads / 2);
        workers = new ThreadPoolExecutor(
                threads, threads, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), named("worker"));
        sessionThreads = new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                IDLE_THREAD_LIFE.toMillis(),
                TimeUnit.MILLISECONDS,
                new SynchronousQueue<>(),
                named("session"));
        sessions = new Sessions(graph, this, sessionThreads, settings);
        telemetry = new Telemetry(graph.engine(), settings);
        telemetry.gauge("cardea_sessions", "Open sessions", sessions::count);
        telemetry.gauge("cardea_requests_in_progress", "Requests that are waiting or running", admitted::get);
        watchdog = Executors.newSingleThreadScheduledExecutor(named("watchdog"));
        Future<?> unused =
                watchdog.scheduleWithFixedDelay(this::watch, WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
    }

    public static ThreadFactory named(String job) {
        return new ThreadFactoryBuilder()
                .setNameFormat("cardea-server-" + job + "-%d")
                .setDaemon(true)
                .build();
    }

    public ExecutorService workers() {
        return workers;
    }

    public Sessions sessions() {
        return sessions;
    }

    public Telemetry telemetry() {
        return telemetry;
    }

    public boolean isServing() {
        return !stopping && graph.isOpen();
    }

    /** Where one connection submits its requests that have no session. It throws a {@link Refusal} when the server is full. */
    public Consumer<Request> newLane() {
        Lane lane = new Lane(workers, laneWidth);
        return request -> {
            admit(request);
            lane.execute(() -> run(request, () -> OneTransaction.run(graph, request, new HashMap<>())));
        };
    }

    void admit(Request request) {
        boolean tooMany = admitted.incrementAndGet() > maxRequests;
        boolean tooLarge = admittedBytes.addAndGet(request.size()) > maxBytes;
        if (stopping || tooMany || tooLarge) {
            release(request);
            throw stopping
                    ? Refusal.stopping()
                    : Refusal.beyond(
                            ServerOptions.MAX_QUEUE, "The server has too many requests in progress; try again");
        }
    }

    /** Runs an admitted request on this thread. */
    void run(Request request, Runnable inTransaction) {
        request.start(timeoutMillis, uncommittedWrites);
        running.add(request);
        Throwable failure = null;
        try {
            inspect(request);
            // A cancelled one goes the same way, to fail as its transaction's rules say.
            inTransaction.run();
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        running.remove(request);
        try {
            telemetry.record(request, request.finish(failure));
        } catch (RuntimeException | Error e) {
            // This thread may be a session's, which has to go on and roll back.
            LOG.error("A request could not be answered", e);
            request.dropConnection();
        } finally {
            release(request);
        }
    }

    private void release(Request request) {
        admittedBytes.addAndGet(-request.size());
        admitted.decrementAndGet();
    }

    /** A periodic task that throws, as for want of memory, is never run again. */
    private void watch() {
        try {
            running.forEach(this::inspect);
        } catch (RuntimeException | Error e) {
            LOG.error("A request could not be cancelled", e);
        }
    }

    private void inspect(Request request) {
        if (cancelling) {
            request.cancel(Refusal.stopping());
        } else {
            request.inspect();
        }
    }

    /** Refuses new requests, gives the others time to finish, cancels the rest and rolls back the sessions. */
    public void stop(Duration patience) {
        stopping = true;
        awaitIdle(patience);
        cancelling = true;
        awaitIdle(CANCELLED_WORK_WAIT);
        sessions.closeAll();
        for (ExecutorService threads : List.of(sessionThreads, workers, watchdog)) {
            threads.shutdown();
            if (!Uninterruptibles.awaitTerminationUninterruptibly(threads, Duration.ofSeconds(1))) {
                LOG.warn("Stopping with a request still running, which can no longer commit");
            }
        }
    }

    private void awaitIdle(Duration patience) {
        for (long end = System.nanoTime() + patience.toNanos(); admitted.get() > 0 && System.nanoTime() - end < 0; ) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(WATCH_MILLIS));
        }
    }
}

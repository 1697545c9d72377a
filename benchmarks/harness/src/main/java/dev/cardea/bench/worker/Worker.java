package dev.cardea.bench.worker;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import com.google.common.io.MoreFiles;
import dev.cardea.bench.engine.Engine;
import dev.cardea.bench.suite.Plan;
import dev.cardea.bench.suite.Row;
import dev.cardea.bench.suite.Suite;
import dev.cardea.bench.workload.Contender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** The main program of every engine's JVM. */
public final class Worker {

    private static final int ELEMENTS_PER_COMMIT = 10_000;

    /** Where no table shows the load's time. It spares the peers most of an hour. */
    private static final int ELEMENTS_PER_UNTIMED_COMMIT = 100_000;

    private final Job job;
    private final Plan plan;
    private final Engine engine;

    private Worker(Job job, Engine engine) {
        this.job = job;
        this.plan = job.suite().plan(job.inputs());
        this.engine = engine;
    }

    public static void run(String[] arguments, Function<Job, Engine> opener) throws IOException, InterruptedException {
        // An engine's own threads would keep a failed JVM alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            System.err.print(Throwables.getStackTraceAsString(failure));
            Runtime.getRuntime().halt(1);
        });
        Job job = Job.parse(arguments);
        var worker = new Worker(job, opener.apply(job));
        switch (job.task()) {
            case LOAD -> worker.loadAndClose();
            case MEASURE -> worker.measure();
            case SERVE -> worker.serve();
        }
    }

    /** Closing is part of the time, because an engine may have put work off until then. */
    private void loadAndClose() throws IOException {
        engine.define(plan.dataset().schema());
        Stopwatch clock = Stopwatch.createStarted();
        long elements = load();
        engine.close();
        new Result(Row.LOAD.id(), clock.elapsed().toNanos() / 1000.0 / elements).appendTo(job.results());
        long bytes = 0;
        for (Path path : MoreFiles.fileTraverser().breadthFirst(engine.data(job.folder()))) {
            bytes += Files.isRegularFile(path) ? Files.size(path) : 0;
        }
        new Result(Row.SIZE.id(), bytes / 1e6).appendTo(job.results());
    }

    private void measure() throws IOException, InterruptedException {
        try (engine;
                var bare = new BareWrite(requireNonNull(job.folder().getParent()))) {
            fillIfEmpty();
            if (!plan.lateIndexes().isEmpty()) {
                Stopwatch clock = Stopwatch.createStarted();
                engine.addIndexes(plan.lateIndexes());
                new Result(Row.INDEXING.id(), clock.elapsed().toNanos() / 1e6).appendTo(job.results());
            }
            new Measurement(job, plan, query -> query.isBareWrite() ? Optional.of(bare) : engine.prepare(query)).run();
        }
    }

    /** The server's threads keep the JVM alive until the runner ends it. */
    private void serve() {
        fillIfEmpty();
        engine.serve(job.server().getPort());
    }

    /** No store is kept of a graph in memory, or of one whose indexes lie in a server. */
    private void fillIfEmpty() {
        if (!job.contender().hasDisk() || job.elasticsearch().isPresent()) {
            engine.define(plan.dataset().schema());
            load();
        }
    }

    private long load() {
        List<Object> ids = new ArrayList<>();
        var elements = new AtomicLong();
        boolean untimed = job.suite() == Suite.LARGE && job.contender() != Contender.CARDEA;
        int perCommit = untimed ? ELEMENTS_PER_UNTIMED_COMMIT : ELEMENTS_PER_COMMIT;
        Runnable added = () -> {
            if (elements.incrementAndGet() % perCommit == 0) {
                engine.commit();
            }
        };
        plan.dataset().nodes().forEachOrdered(node -> {
            ids.add(engine.add(node));
            added.run();
        });
        plan.dataset().links().forEachOrdered(link -> {
            engine.add(ids.get(link.from()), ids.get(link.to()), link);
            added.run();
        });
        engine.commit();
        return elements.get();
    }
}

package dev.cardea.bench.worker;

import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import com.google.common.io.MoreFiles;
import dev.cardea.bench.engine.Engine;
import dev.cardea.bench.engine.Operation;
import dev.cardea.bench.suite.Plan;
import dev.cardea.bench.suite.Row;
import dev.cardea.bench.workload.Query;
import dev.cardea.bench.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** The main program of every engine's JVM. */
public final class Worker {
    private static final int ELEMENTS_PER_COMMIT = 10_000;
    /** How many budgets each of a plan's priming workloads runs for. */
    private static final int PRIMING = 4;

    private final Job job;
    private final Plan plan;

    private Worker(Job job) {
        this.job = job;
        this.plan = job.suite().plan(job.inputs());
    }

    public static void run(String[] arguments, Function<Job, Engine> opener) throws IOException, InterruptedException {
        Job job = Job.parse(arguments);
        var worker = new Worker(job);
        switch (job.task()) {
            case LOAD -> worker.loadAndClose(opener.apply(job));
            case MEASURE -> {
                try (Engine engine = opener.apply(job)) {
                    if (!job.contender().hasDisk()) {
                        engine.define(worker.plan.dataset().schema());
                        worker.load(engine);
                    }
                    worker.measure(engine::prepare);
                }
            }
        }
    }

    /** Closing is part of the time, because an engine may have put work off until then. */
    private void loadAndClose(Engine engine) throws IOException {
        long elements;
        Stopwatch clock = Stopwatch.createUnstarted();
        try (engine) {
            engine.define(plan.dataset().schema());
            clock.start();
            elements = load(engine);
        }
        new Result(Row.LOAD.id(), clock.elapsed().toNanos() / 1000.0 / elements).appendTo(job.results());
        long bytes = 0;
        for (Path path : MoreFiles.fileTraverser().breadthFirst(engine.data(job.folder()))) {
            bytes += Files.isRegularFile(path) ? Files.size(path) : 0;
        }
        new Result(Row.SIZE.id(), bytes / 1e6).appendTo(job.results());
    }

    private long load(Engine engine) {
        List<Object> ids = new ArrayList<>();
        var elements = new AtomicLong();
        Runnable added = () -> {
            if (elements.incrementAndGet() % ELEMENTS_PER_COMMIT == 0) {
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

    /** Reads come first, and all writes are checked before any is timed, so every answer comes from the same graph. */
    private void measure(Function<Query, Optional<Operation>> engine) throws IOException, InterruptedException {
        for (Workload primer : plan.primer()) {
            Trial.of(primer, engine, job.budget().multipliedBy(PRIMING)).ifPresent(Trial::exercise);
        }
        for (Trial read : trials(engine, false)) {
            if (check(read)) {
                time(read);
            }
        }
        List<Trial> checked = new ArrayList<>();
        for (Trial write : job.contender().hasDisk() ? trials(engine, true) : List.<Trial>of()) {
            if (check(write)) {
                checked.add(write);
            }
        }
        for (Trial write : checked) {
            time(write);
        }
    }

    private List<Trial> trials(Function<Query, Optional<Operation>> engine, boolean writes) {
        return plan.workloads().stream()
                .filter(workload -> workload.writes() == writes && job.includes(workload.id()))
                .flatMap(workload -> Trial.of(workload, engine, job.budget()).stream())
                .toList();
    }

    private boolean check(Trial trial) throws IOException {
        try {
            trial.check();
            return true;
        } catch (RuntimeException e) {
            fail(trial, e);
            return false;
        }
    }

    private void time(Trial trial) throws IOException, InterruptedException {
        try {
            trial.time().appendTo(job.results());
        } catch (ExecutionException e) {
            fail(trial, e);
        }
    }

    private void fail(Trial trial, Exception failure) throws IOException {
        System.err.print(Throwables.getStackTraceAsString(failure));
        Result.failure(trial.id(), Throwables.getRootCause(failure).toString()).appendTo(job.results());
    }
}

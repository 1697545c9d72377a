package dev.cardea.bench.worker;

import com.google.common.base.Throwables;
import dev.cardea.bench.engine.Operation;
import dev.cardea.bench.suite.Plan;
import dev.cardea.bench.workload.Query;
import dev.cardea.bench.workload.Workload;
import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;

/** Runs a job's workloads. Reads come first, and all writes are checked before any is timed, so every engine answers from the same graph. */
public final class Measurement {
    /** How many budgets each of a plan's priming workloads runs for. */
    private static final int PRIMING = 4;

    private final Job job;
    private final Plan plan;
    private final Optional<CompilationMXBean> server;
    private final Function<Query, Optional<Operation>> engine;

    public Measurement(Job job, Plan plan, Function<Query, Optional<Operation>> engine) throws IOException {
        this.server = ServerCompiler.find();
        this.job = job;
        this.plan = plan;
        this.engine = engine;
    }

    public void run() throws IOException, InterruptedException {
        if (!job.onlyChecks()) {
            for (Workload primer : plan.primer()) {
                Trial.of(primer, engine, job.budget().multipliedBy(PRIMING)).ifPresent(Trial::exercise);
            }
        }
        List<Trial> reads = checked(trials(false));
        if (!job.onlyChecks()) {
            // Each new kind of query makes the compiler redo the code that they share, so all have run before any is
            // timed.
            reads.stream().filter(read -> !read.runsOnce()).forEach(Trial::exercise);
        }
        for (Trial read : reads) {
            time(read);
        }
        for (Trial write : checked(job.contender().hasDisk() ? trials(true) : List.of())) {
            time(write);
        }
    }

    private List<Trial> checked(List<Trial> trials) throws IOException {
        List<Trial> passed = new ArrayList<>();
        for (Trial trial : trials) {
            if (check(trial)) {
                passed.add(trial);
            }
        }
        return passed;
    }

    private List<Trial> trials(boolean writes) {
        return plan.workloads().stream()
                .filter(workload -> workload.writes() == writes && job.includes(workload.id()))
                .flatMap(workload ->
                        Trial.of(workload, engine, job.onlyChecks() ? Duration.ofSeconds(2) : job.budget()).stream())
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
            (job.onlyChecks() ? trial.result(0) : trial.time(server)).appendTo(job.results());
        } catch (ExecutionException e) {
            fail(trial, e);
        }
    }

    private void fail(Trial trial, Exception failure) throws IOException {
        System.err.print(Throwables.getStackTraceAsString(failure));
        Result.failure(trial.id(), Throwables.getRootCause(failure).toString()).appendTo(job.results());
    }
}

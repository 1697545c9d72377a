package dev.cardea.bench.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import dev.cardea.bench.engine.Operation;
import dev.cardea.bench.workload.Answer;
import dev.cardea.bench.workload.Arguments;
import dev.cardea.bench.workload.Query;
import dev.cardea.bench.workload.Workload;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One workload on one engine: its first answers are recorded, then it is warmed up, and then timed. */
final class Trial {
    private static final int CHECKED = 10;
    private static final int ROUNDS = 5;
    private static final int MOST_WARM_UP_ROUNDS = 3 * ROUNDS;
    /** A compiler's time counts only once a compilation has ended, so a shorter lull may be one long compilation. */
    private static final long LEAST_LULL_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private static final int LARGEST_BATCH = 128;
    private static final int ATTEMPTS = 100;

    private final Workload workload;
    private final List<Operation> operations;
    private final Optional<Operation> proof;
    private final long budgetNanos;
    private final AtomicLong sequence = new AtomicLong();
    private final List<String> answers = new ArrayList<>();
    /** Uses every result, so that the compiler can drop none of the work. */
    private final AtomicLong rowsRead = new AtomicLong();

    private long firstNanos;

    private Trial(Workload workload, List<Operation> operations, Optional<Operation> proof, Duration budget) {
        this.workload = workload;
        this.operations = operations;
        this.proof = proof;
        this.budgetNanos = budget.toNanos();
    }

    /** Returns nothing if the engine cannot run the workload. */
    static Optional<Trial> of(Workload workload, Function<Query, Optional<Operation>> engine, Duration budget) {
        List<Operation> operations = workload.queries().stream()
                .map(engine)
                .flatMap(Optional::stream)
                .toList();
        return operations.size() == workload.queries().size()
                ? Optional.of(new Trial(workload, operations, workload.proof().flatMap(engine), budget))
                : Optional.empty();
    }

    String id() {
        return workload.id();
    }

    /** Records the first answers. A slow read stops early; a write cannot, since later answers depend on it. */
    void check() {
        SplittableRandom random = random(0, 0);
        long start = System.nanoTime();
        do {
            Arguments arguments = workload.arguments(random, sequence.getAndIncrement());
            List<?> rows = run(arguments);
            if (answers.isEmpty()) {
                firstNanos = System.nanoTime() - start;
            }
            answers.add(Answer.spell(rows, workload.shape())
                    + proof.map(read -> " then " + Answer.spell(read.run(arguments), Answer.Shape.UNORDERED))
                            .orElse(""));
        } while (answers.size() < CHECKED
                && workload.timing() != Workload.Timing.FIRST_RUN
                && (workload.writes() || System.nanoTime() - start < budgetNanos));
    }

    /** Runs for the budget without timing. */
    void exercise() {
        repeat(random(-1, 0), budgetNanos, Long.MAX_VALUE);
    }

    /** Follows {@link #check()}. */
    Result time(Optional<CompilationMXBean> server) throws InterruptedException, ExecutionException {
        return result(runsOnce() ? (double) firstNanos : bestRound(server));
    }

    /** Whether it is not run again after {@link #check()}. */
    boolean runsOnce() {
        if (workload.timing() != Workload.Timing.USUAL) {
            return workload.timing() == Workload.Timing.FIRST_RUN;
        }
        // A first script is slow because it starts the interpreter.
        boolean scripted =
                workload.queries().stream().anyMatch(query -> query.script().isPresent());
        return !workload.writes() && !scripted && firstNanos > Math.max(3 * budgetNanos, TimeUnit.SECONDS.toNanos(2));
    }

    Result result(double nanos) {
        List<String> checksums = answers.stream()
                .map(answer -> Hashing.farmHashFingerprint64()
                        .hashString(answer, UTF_8)
                        .toString())
                .toList();
        return new Result(
                id(), nanos / 1000 / workload.elements(), checksums, Ascii.truncate(answers.get(0), 200, "..."));
    }

    private double bestRound(Optional<CompilationMXBean> server) throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(workload.threads());
        try {
            if (server.isPresent()) {
                // Its compiler has far more code to get through, and shares the cores with busy threads.
                warmUp(threads, server.get(), 3 * budgetNanos, 0.15);
            }
            if (workload.writes()) {
                // Writes come too slowly to keep the compiler busy, so an idle one has not yet finished.
                for (int round = 1; round <= MOST_WARM_UP_ROUNDS; round++) {
                    round(threads, ROUNDS + round, 2 * budgetNanos / ROUNDS);
                }
            } else {
                warmUp(threads, ManagementFactory.getCompilationMXBean(), budgetNanos / ROUNDS, 0.05);
            }
            double best = Double.POSITIVE_INFINITY;
            long start = System.nanoTime();
            for (int round = 1; round <= ROUNDS && (round == 1 || System.nanoTime() - start < budgetNanos); round++) {
                best = Math.min(best, round(threads, round, budgetNanos / ROUNDS));
            }
            return best;
        } finally {
            threads.shutdownNow();
        }
    }

    /**
     * Runs until a JIT compiler has been all but idle for two rounds and half a second, or for {@link #MOST_WARM_UP_ROUNDS} rounds' time.
     *
     * @param idleShare the part of a round that it may still spend compiling
     */
    private void warmUp(ExecutorService threads, CompilationMXBean compiler, long roundNanos, double idleShare)
            throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        int quiet = 0;
        for (int round = 1;
                round <= MOST_WARM_UP_ROUNDS
                        && (quiet < 2 || quiet * roundNanos < LEAST_LULL_NANOS)
                        && System.nanoTime() - start < MOST_WARM_UP_ROUNDS * roundNanos;
                round++) {
            long before = compiler.getTotalCompilationTime();
            round(threads, ROUNDS + round, roundNanos);
            long compiling = TimeUnit.MILLISECONDS.toNanos(compiler.getTotalCompilationTime() - before);
            quiet = compiling < idleShare * roundNanos ? quiet + 1 : 0;
        }
    }

    /** Returns the nanoseconds between one operation and the next, over all threads. */
    private double round(ExecutorService threads, int round, long forNanos)
            throws InterruptedException, ExecutionException {
        long most = Math.max(1, workload.supply() / (ROUNDS + MOST_WARM_UP_ROUNDS + 1) / workload.threads());
        List<Callable<Pace>> tasks = IntStream.range(0, workload.threads())
                .<Callable<Pace>>mapToObj(thread -> () -> repeat(random(round, thread), forNanos, most))
                .toList();
        long start = System.nanoTime();
        long count = 0;
        long nanos = 0;
        for (Future<Pace> done : threads.invokeAll(tasks)) {
            count += done.get().operations();
            nanos = done.get().nanos();
        }
        // Threads start and end at different times, so only the wall clock covers them all.
        return (double) (tasks.size() == 1 ? nanos : System.nanoTime() - start) / count;
    }

    private record Pace(long operations, long nanos) {}

    /** Draws arguments in batches, outside the timing. Batches grow only while they are short. */
    private Pace repeat(SplittableRandom random, long forNanos, long most) {
        long count = 0;
        long nanos = 0;
        long rows = 0;
        do {
            long fitting = count == 0 ? 1 : Math.min(count, (forNanos - nanos) * count / Math.max(1, nanos) / 4);
            var batch = new Arguments[(int) Math.max(1, Math.min(Math.min(fitting, LARGEST_BATCH), most - count))];
            long first = sequence.getAndAdd(batch.length);
            Arrays.setAll(batch, i -> workload.arguments(random, first + i));
            long start = System.nanoTime();
            for (Arguments arguments : batch) {
                rows += run(arguments).size();
            }
            nanos += System.nanoTime() - start;
            count += batch.length;
        } while (nanos < forNanos && count < most);
        rowsRead.addAndGet(rows);
        return new Pace(count, nanos);
    }

    /** Writers that race may lose a conflict or a lock. They try again, as an application would. */
    private List<?> run(Arguments arguments) {
        Operation operation = operations.get((int) (arguments.sequence() % operations.size()));
        for (int attempt = 1; ; attempt++) {
            try {
                return operation.run(arguments);
            } catch (RuntimeException e) {
                if (workload.threads() == 1 || !workload.writes() || attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** Every engine meets the same arguments in the same round, and other ones in every other round. */
    private SplittableRandom random(int round, int thread) {
        return new SplittableRandom(((long) id().hashCode() << 32) + round * 1000L + thread);
    }
}

package dev.cardea.faults;

import dev.cardea.CardeaGraph;
import dev.cardea.CardeaTransaction;
import dev.cardea.ConflictException;
import dev.cardea.StorageException;
import dev.cardea.store.WriteRefusedException;
import dev.cardea.testing.Await;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs seeded random transactions in rounds and has their {@link History} checked. Each thread keeps several open and
 * moves them on in a random order, so that they overlap however few cores there are.
 */
final class Workload {
    private static final int THREADS = 4;
    private static final int CLIENTS_PER_THREAD = 2;
    private static final int CLIENTS = THREADS * CLIENTS_PER_THREAD;

    private final SplittableRandom seeds;
    private final History history = new History(CLIENTS);
    private final AtomicIntegerArray acknowledged = new AtomicIntegerArray(CLIENTS);
    private final AtomicInteger lastName = new AtomicInteger();
    private final Queue<Attempt> attempts = new ConcurrentLinkedQueue<>();
    private final Map<String, LongAdder> endings = new ConcurrentHashMap<>();
    private final List<Thread> working = new ArrayList<>();
    private final Set<Class<? extends RuntimeException>> expectedFailures;
    private long interrupts;

    /** @param expectedFailures what may end a transaction, besides a conflict */
    Workload(CardeaGraph emptyGraph, long seed, Set<Class<? extends RuntimeException>> expectedFailures) {
        this.seeds = new SplittableRandom(seed);
        this.expectedFailures = expectedFailures;
        Operations.declare(emptyGraph);
        alone(emptyGraph, Operations::populate);
    }

    /** Stops early once the store has failed. */
    void run(CardeaGraph graph, int transactions) {
        AtomicInteger left = new AtomicInteger(transactions);
        List<SplittableRandom> randoms =
                Stream.generate(seeds::split).limit(THREADS).toList();
        Graphs.inParallel(THREADS, thread -> {
            enlist(true);
            try {
                work(graph, thread, randoms.get(thread), left);
            } finally {
                enlist(false);
            }
        });
    }

    /** Reads the whole graph once more, and checks all that has happened since the last call. */
    void verify(CardeaGraph graph) {
        alone(graph, Operations::readEverything);
        history.check(attempts);
        attempts.clear();
    }

    /** Interrupts one thread, whatever it is doing, unless that would leave too few transactions undisturbed. */
    synchronized void interruptSomebody(int choice) {
        if (!working.isEmpty()
                && endings.values().stream().mapToLong(LongAdder::sum).sum() > 6 * interrupts) {
            working.get(choice % working.size()).interrupt();
            interrupts++;
        }
    }

    /** Runs and verifies more, until so many have ended with a kind of exception. How many that takes is up to the scheduler. */
    void runUntilEndedBy(CardeaGraph graph, Class<? extends RuntimeException> failure, int wanted) {
        LongAdder ended = endings.computeIfAbsent(failure.getSimpleName(), unused -> new LongAdder());
        Await.until(wanted + " have ended with " + failure.getSimpleName(), () -> {
            if (ended.sum() < wanted) {
                run(graph, 500);
                verify(graph);
            }
            return ended.sum() >= wanted;
        });
    }

    @Override
    public synchronized String toString() {
        return history.checked() + " transactions checked, " + interrupts + " interrupts: " + new TreeMap<>(endings);
    }

    private synchronized void enlist(boolean joins) {
        if (joins) {
            working.add(Thread.currentThread());
        } else {
            working.remove(Thread.currentThread());
        }
    }

    private void work(CardeaGraph graph, int thread, SplittableRandom random, AtomicInteger left) {
        Client[] open = new Client[CLIENTS_PER_THREAD];
        while (left.get() > 0 || Stream.of(open).anyMatch(Objects::nonNull)) {
            int i = random.nextInt(open.length);
            if (open[i] == null && left.getAndDecrement() > 0) {
                open[i] = new Client(graph, thread * CLIENTS_PER_THREAD + i, random);
            }
            try {
                if (open[i] != null && !open[i].advance()) {
                    open[i] = null;
                }
            } catch (RuntimeException e) {
                if (!(e instanceof ConflictException) && !expectedFailures.contains(e.getClass())) {
                    throw e;
                }
                open[i].end(e.getClass().getSimpleName());
                open[i] = null;
                if (e.getClass() == StorageException.class) {
                    left.set(0);
                }
            }
        }
    }

    private void alone(CardeaGraph graph, Consumer<Operations> work) {
        Client client = new Client(graph, 0, seeds.split());
        client.operations.readClock();
        work.accept(client.operations);
        client.commit();
    }

    private final class Client {
        final Attempt attempt;
        final CardeaTransaction transaction;
        final Operations operations;
        final boolean writes;
        final boolean commits;
        int stepsLeft;

        Client(CardeaGraph graph, int number, SplittableRandom random) {
            attempt = new Attempt(
                    number, IntStream.range(0, CLIENTS).map(acknowledged::get).toArray());
            transaction = graph.newTransaction();
            operations =
                    new Operations(transaction.traversal(), attempt, random, () -> "n" + lastName.incrementAndGet());
            writes = random.nextInt(3) > 0;
            commits = random.nextInt(10) > 0;
            // Now and then a reader outlasts many commits.
            stepsLeft = 2 + random.nextInt(!writes && random.nextInt(20) == 0 ? 40 : 5);
        }

        /** Returns false once it has ended. */
        boolean advance() {
            if (attempt.clock == null) {
                operations.readClock();
            } else if (stepsLeft-- > 0) {
                operations.step(writes);
            } else if (commits) {
                commit();
            } else {
                end("rolled back");
            }
            return transaction.isOpen();
        }

        void commit() {
            if (!operations.advanceClock()) {
                end("read only");
                return;
            }
            try {
                transaction.commit();
            } catch (StorageException e) {
                attempt.outcome =
                        e instanceof WriteRefusedException ? Attempt.Outcome.ROLLED_BACK : Attempt.Outcome.UNKNOWN;
                throw e;
            }
            attempt.outcome = Attempt.Outcome.COMMITTED;
            acknowledged.set(attempt.client, attempt.clock[attempt.client] + 1);
            end("committed");
        }

        void end(String how) {
            transaction.close();
            endings.computeIfAbsent(how, unused -> new LongAdder()).increment();
            if (attempt.clock != null) {
                attempts.add(attempt);
            }
        }
    }
}

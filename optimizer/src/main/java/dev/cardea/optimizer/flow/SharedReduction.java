package dev.cardea.optimizer.flow;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import dev.cardea.catalog.Kind;
import dev.cardea.draft.Draft;
import dev.cardea.query.SharedScan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/** Runs a plan that ends in a reduction on all cores: each reduces part of a scan, and the caller merges what they have. */
public final class SharedReduction {
    private final List<Op> plan;
    private final Kind kind;
    private final SharedScan scan;
    private final Flow caller;

    /** The pool's threads that are at work on a share. Guarded by this, like the fields below. */
    private final Set<Thread> helpers = new HashSet<>();

    private Reduction.@Nullable Accumulator merged;
    private @Nullable Throwable failure;

    private boolean closed;

    private SharedReduction(List<Op> plan, Kind kind, SharedScan scan, Flow caller) {
        this.plan = plan;
        this.kind = kind;
        this.scan = scan;
        this.caller = caller;
    }

    public static boolean suits(List<Op> plan) {
        return Iterables.getLast(plan, null) instanceof Reduce last
                && last.reduction().merges()
                && !Iterables.any(plan.subList(0, plan.size() - 1), Op::holdsState);
    }

    /** Returns the stage with the result, once no other thread reads the snapshot any more. */
    public static Stage run(List<Op> plan, Kind kind, SharedScan scan, Flow flow) {
        SharedReduction work = new SharedReduction(plan, kind, scan, flow);
        for (int i = 1; i < Runtime.getRuntime().availableProcessors(); i++) {
            ForkJoinPool.commonPool().execute(work::help);
        }
        work.share();
        return Sources.ofValue(work.await());
    }

    private void help() {
        if (begin()) {
            try {
                share();
            } finally {
                end();
            }
        }
    }

    private void share() {
        try {
            Flow flow = new Flow(caller.graph, new Draft(caller.draft.base()));
            Stage last = Op.openAll(
                    plan.subList(0, plan.size() - 1), Sources.ofRows(kind, scan.rows(flow.draft), flow), flow);
            Reduction.Accumulator own = ((Reduce) plan.get(plan.size() - 1))
                    .reduction()
                    .open(last.item, flow)
                    .get();
            while (last.next()) {
                own.add();
            }
            merge(own);
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    /** A busy pool may come too late to help, and is not waited for. */
    private synchronized boolean begin() {
        return !closed && helpers.add(Thread.currentThread());
    }

    private synchronized void merge(Reduction.Accumulator own) {
        if (merged == null) {
            merged = own;
        } else {
            merged.merge(own);
        }
    }

    private synchronized void fail(Throwable cause) {
        failure = failure == null ? cause : failure;
        closed = true;
        scan.abandon();
        // Only an interrupt reaches into a regular expression.
        helpers.forEach(Thread::interrupt);
    }

    private synchronized void end() {
        helpers.remove(Thread.currentThread());
        // The pool's next task must not get it.
        Thread.interrupted();
        notifyAll();
    }

    private synchronized Object await() {
        closed = true;
        while (!helpers.isEmpty()) {
            try {
                wait();
            } catch (InterruptedException e) {
                fail(new TraversalInterruptedException());
            }
        }
        if (failure != null) {
            Throwables.throwIfUnchecked(failure);
        }
        scan.finish();
        return requireNonNull(merged).result();
    }
}

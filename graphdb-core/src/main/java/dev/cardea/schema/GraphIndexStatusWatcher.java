package dev.cardea.schema;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalUnit;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Waits for an index. One that is ready has passed {@code INSTALLED} and {@code REGISTERED}, so it ends those waits too. */
public final class GraphIndexStatusWatcher implements Callable<GraphIndexStatusReport> {
    private static final Set<SchemaStatus> ON_THE_WAY =
            Set.of(SchemaStatus.INSTALLED, SchemaStatus.REGISTERED, SchemaStatus.ENABLED);

    private final ManagedGraph graph;
    private final String name;
    private final Function<SchemaInspector, @Nullable Index> finder;
    private List<SchemaStatus> wanted = List.of(SchemaStatus.REGISTERED);
    private Duration timeout = Duration.ofMinutes(1);
    private Duration pollInterval = Duration.ofMillis(50);

    GraphIndexStatusWatcher(ManagedGraph graph, String name, Function<SchemaInspector, @Nullable Index> finder) {
        this.graph = graph;
        this.name = name;
        this.finder = finder;
    }

    @CanIgnoreReturnValue
    public GraphIndexStatusWatcher status(SchemaStatus... any) {
        wanted = List.of(any);
        return this;
    }

    /** A minute by default. A negative time is no limit. */
    @CanIgnoreReturnValue
    public GraphIndexStatusWatcher timeout(long amount, TemporalUnit unit) {
        timeout = amount < 0 ? ChronoUnit.CENTURIES.getDuration() : Duration.of(amount, unit);
        return this;
    }

    /** How often to look for a status that somebody else has to set. The end of a build is noticed at once. */
    @CanIgnoreReturnValue
    public GraphIndexStatusWatcher pollInterval(long amount, TemporalUnit unit) {
        pollInterval = Duration.of(amount, unit);
        return this;
    }

    /** Running out of time, and a failed build, are reported and not thrown. */
    @Override
    @CanIgnoreReturnValue
    public GraphIndexStatusReport call() throws InterruptedException {
        Index index = find();
        Stopwatch waited = Stopwatch.createStarted();
        while (true) {
            boolean ready =
                    !Collections.disjoint(wanted, ON_THE_WAY) && index.awaitReady(timeout.minus(waited.elapsed()));
            SchemaStatus status = index.getIndexStatus();
            boolean succeeded = ON_THE_WAY.contains(status) ? ready : wanted.contains(status);
            Duration left = timeout.minus(waited.elapsed());
            if (succeeded || status == SchemaStatus.FAILED || left.isNegative()) {
                return new GraphIndexStatusReport(succeeded, name, status, waited.elapsed());
            }
            TimeUnit.NANOSECONDS.sleep(Comparators.min(pollInterval, left).toNanos());
        }
    }

    private Index find() {
        try (CardeaManagement management = graph.openManagement()) {
            Index index = finder.apply(management);
            if (index == null) {
                throw new IllegalArgumentException("There is no index '" + name + "'");
            }
            return index;
        }
    }
}

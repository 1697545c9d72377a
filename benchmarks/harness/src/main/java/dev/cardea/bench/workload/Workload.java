package dev.cardea.bench.workload;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A stream of operations, each in a transaction of its own. */
public final class Workload {
    /** Draws one operation's values. A write takes what must never repeat from the sequence number. */
    public interface Draw {
        Map<String, Object> values(SplittableRandom random, long sequence);
    }

    /** Which of its runs are timed. */
    public enum Timing {
        /** Warm ones, unless the first takes seconds. */
        USUAL,
        /** The very first, and it has no other. */
        FIRST_RUN,
        /** Warm ones, however long the first takes. */
        REPEATED
    }

    private final String id;
    private final String title;
    private final Draw draw;
    private final List<Query> queries;
    private Answer.Shape shape = Answer.Shape.UNORDERED;
    private @Nullable Query proof;
    private @Nullable String baseline;
    private Timing timing = Timing.USUAL;
    private int threads = 1;
    private long supply = Long.MAX_VALUE;
    private long elements = 1;

    /** Operations take the queries in turn. */
    public Workload(String id, String title, Draw draw, Query... queries) {
        this.id = id;
        this.title = title;
        this.draw = draw;
        this.queries = List.of(queries);
    }

    public Workload answering(Answer.Shape answerShape) {
        shape = answerShape;
        return this;
    }

    /** Reads back, after the commit and outside the timing, what a write should have left. */
    public Workload provedBy(Query read) {
        proof = read;
        return this;
    }

    /** Has the table give this row's time as a multiple of another's, named {@code suite/workload}. */
    public Workload comparedWith(String row) {
        baseline = row;
        return this;
    }

    public Workload timed(Timing runs) {
        timing = runs;
        return this;
    }

    public Workload onThreads(int count) {
        threads = count;
        return this;
    }

    /** Bounds the number of operations, for a workload that uses the graph up or changes its shape. */
    public Workload atMost(long operations) {
        supply = operations;
        return this;
    }

    /** Has the time given for each of the elements that one operation reads. */
    public Workload perElement(long count) {
        elements = count;
        return this;
    }

    public Arguments arguments(SplittableRandom random, long sequence) {
        return new Arguments(sequence, draw.values(random, sequence));
    }

    public boolean writes() {
        return queries.stream().anyMatch(Query::writes);
    }

    public String id() {
        return id;
    }

    public String title() {
        return title;
    }

    public List<Query> queries() {
        return queries;
    }

    public Answer.Shape shape() {
        return shape;
    }

    public Optional<Query> proof() {
        return Optional.ofNullable(proof);
    }

    public Optional<String> baseline() {
        return Optional.ofNullable(baseline);
    }

    public Timing timing() {
        return timing;
    }

    public int threads() {
        return threads;
    }

    public long supply() {
        return supply;
    }

    public long elements() {
        return elements;
    }
}

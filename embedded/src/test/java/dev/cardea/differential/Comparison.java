package dev.cardea.differential;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multisets;
import dev.cardea.optimizer.ByInstantStrategy;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** Runs a query on Cardea as users do, and on the model with no optimisation. */
final class Comparison {
    /** A query to which the reference has a longer answer is not compared, and not counted. */
    private static final int MOST_RESULTS = 200_000;

    private final World world;
    private final GraphTraversalSource reference;
    private final GraphTraversalSource unoptimised;
    private final GraphTraversalSource optimised;
    private final Consumer<String> seen;
    private int compared;

    /** @param seen hears of each plan that gave a right answer with results in it */
    Comparison(World world, Consumer<String> seen) {
        this.world = world;
        this.seen = seen;
        reference = TestGraphs.unoptimised(world.model).withStrategies(ByInstantStrategy.instance());
        unoptimised = TestGraphs.unoptimised(world.cardea);
        optimised = world.cardea.traversal();
    }

    /** How many queries the reference has had an answer to. */
    int compared() {
        return compared;
    }

    /** What is wrong, or null. */
    String mismatch(Query query) {
        Query.Built built = query.build(optimised, world, true);
        List<?> expected;
        try {
            expected = run(query.build(reference, world, true), reference);
        } catch (RuntimeException referenceThrows) {
            return null;
        }
        compared++;
        String problem;
        try {
            // Results that are taken all at once come by another way.
            List<?> actual = run(built, optimised, compared % 2 == 0);
            problem = agree(query, built.agreement(), expected, actual)
                    ? null
                    : "expected " + Answers.text(expected) + "\nbut got  " + Answers.text(actual) + "\nin order "
                            + expected + "\nand      " + actual;
        } catch (RuntimeException e) {
            problem = throwsWithoutLimits(query)
                    ? null
                    : e + " at " + Arrays.stream(e.getStackTrace()).limit(6).toList();
        }
        if (problem == null && !expected.isEmpty()) {
            seen.accept(built.traversal().toString());
        }
        return problem == null
                ? null
                : built.traversal().asAdmin().getBytecode() + "\n" + built.traversal() + "\n" + problem;
    }

    private static List<?> run(Query.Built built, GraphTraversalSource g) {
        return run(built, g, false);
    }

    private static List<?> run(Query.Built built, GraphTraversalSource g, boolean atOnce) {
        boolean writes = built.traversal().asAdmin().getBytecode().toString().contains(Endings.TALLY);
        try {
            List<?> results =
                    atOnce ? built.traversal().toList() : built.traversal().next(MOST_RESULTS);
            if (built.traversal().hasNext()) {
                throw new TooLong();
            }
            return results;
        } finally {
            if (writes) {
                g.V().properties(Endings.TALLY).drop().iterate();
            }
        }
    }

    /** Whether a value throws is left open where the reference may stop before it, which depends on the order of the data. */
    private boolean throwsWithoutLimits(Query query) {
        try {
            run(query.build(reference, world, false), reference);
            run(query.build(unoptimised, world, false), unoptimised);
            return false;
        } catch (TooLong e) {
            return false;
        } catch (RuntimeException e) {
            return true;
        }
    }

    private boolean agree(Query query, Query.Agreement agreement, List<?> expected, List<?> actual) {
        if (expected.size() != actual.size()) {
            return false;
        }
        return switch (agreement) {
            case BAG -> Answers.sorted(expected).equals(Answers.sorted(actual));
            case SEQUENCE ->
                pairwise(expected, actual, (a, b) -> Answers.text(a).equals(Answers.text(b)));
            case SORTED -> pairwise(expected, actual, (a, b) -> Order.asc.compare(a, b) == 0);
            case PART -> isPartOfWhole(query, actual);
            case SHORTEST_FIRST ->
                isPartOfWhole(query, actual)
                        && pairwise(
                                expected,
                                actual,
                                (a, b) -> Iterables.size((Iterable<?>) a) == Iterables.size((Iterable<?>) b));
        };
    }

    private boolean isPartOfWhole(Query query, List<?> part) {
        try {
            return Multisets.containsOccurrences(
                    HashMultiset.create(Answers.sorted(run(query.build(reference, world, false), reference))),
                    HashMultiset.create(Answers.sorted(part)));
        } catch (ClassCastException | IllegalStateException | TooLong wholeThrows) {
            return true;
        }
    }

    private static boolean pairwise(List<?> expected, List<?> actual, BiPredicate<Object, Object> same) {
        return IntStream.range(0, expected.size()).allMatch(i -> same.test(expected.get(i), actual.get(i)));
    }

    private static final class TooLong extends RuntimeException {
        private static final long serialVersionUID = 1;
    }
}

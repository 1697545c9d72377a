package dev.cardea.bench.workload;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.jspecify.annotations.Nullable;

/** Spells a result so that equal answers read alike, whichever engine and language gave them. */
public final class Answer {
    /** The order of additions moves the last digits of a sum. */
    private static final MathContext PRECISION = new MathContext(12);

    /** What matters about the rows. */
    public enum Shape {
        ORDERED,
        UNORDERED,
        /** Gremlin gives one map where Cypher gives a row for each key. */
        GROUPED
    }

    private Answer() {}

    public static String spell(List<?> rows, Shape shape) {
        Stream<String> spelled = rows.stream()
                .<Object>flatMap(row -> shape == Shape.GROUPED && row instanceof Map<?, ?> groups
                        ? groups.entrySet().stream()
                        : Stream.of(row))
                .map(Answer::spell);
        return (shape == Shape.ORDERED ? spelled : spelled.sorted()).collect(Collectors.joining("; "));
    }

    private static String spell(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            // Ids are each engine's own.
            return map.entrySet().stream()
                    .filter(entry -> !String.valueOf(entry.getKey()).equals("id"))
                    .map(Answer::spell)
                    .sorted()
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (value instanceof Map.Entry<?, ?> entry) {
            return spell(Arrays.asList(entry.getKey(), entry.getValue()));
        }
        if (value instanceof Path path) {
            return spell(path.objects());
        }
        if (value instanceof List<?> list) {
            // valueMap() wraps each value in a list.
            return list.size() == 1
                    ? spell(list.get(0))
                    : list.stream().map(Answer::spell).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value instanceof Number) {
            return new BigDecimal(value.toString(), PRECISION)
                    .stripTrailingZeros()
                    .toPlainString();
        }
        return String.valueOf(value);
    }
}

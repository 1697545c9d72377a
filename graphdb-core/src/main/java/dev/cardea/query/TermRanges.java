package dev.cardea.query;

import com.google.common.collect.Collections2;
import com.google.common.collect.Lists;
import dev.cardea.attribute.Text;
import dev.cardea.codec.Instants;
import dev.cardea.codec.Terms;
import dev.cardea.codec.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.OrP;
import org.jspecify.annotations.Nullable;

/** The ranges of terms that hold every value that can pass a predicate: ascending, and without overlap. */
final class TermRanges {
    static final List<TermRange> ANY_VALUE = List.of(TermRange.ANY_VALUE);

    /** NaN sorts later still, and passes no comparison. */
    private static final byte[] AFTER_INFINITY = TermRange.after(Terms.of(Double.POSITIVE_INFINITY));

    private TermRanges() {}

    /** Returns {@link #ANY_VALUE} itself if the predicate narrows nothing down. */
    static List<TermRange> of(P<?> predicate, @Nullable ValueType stored) {
        if (predicate instanceof AndP<?> and) {
            List<TermRange> ranges = ANY_VALUE;
            for (P<?> part : and.getPredicates()) {
                ranges = intersect(ranges, of(part, stored));
            }
            return ranges;
        }
        if (predicate instanceof OrP<?> or) {
            return union(Lists.transform(or.getPredicates(), part -> of(part, stored)));
        }
        Object test = ByInstant.plain(predicate);
        Object operand = predicate.getValue();
        if (test instanceof Compare compare && compare != Compare.neq) {
            return ofComparison(compare, operand, stored);
        }
        if (test == Contains.within && operand instanceof Collection<?> operands) {
            return union(Collections2.transform(operands, each -> ofComparison(Compare.eq, each, stored)));
        }
        if (operand instanceof String text) {
            if (test == org.apache.tinkerpop.gremlin.process.traversal.Text.startingWith || test == Text.PREFIX) {
                byte[] prefix = Terms.prefixOf(test == Text.PREFIX ? text.strip() : text);
                return List.of(new TermRange(prefix, TermRange.after(prefix), false));
            }
        }
        return ANY_VALUE;
    }

    private static List<TermRange> ofComparison(Compare compare, @Nullable Object operand, @Nullable ValueType stored) {
        if (operand == null || (operand instanceof Number number && Double.isNaN(number.doubleValue()))) {
            return List.of();
        }
        Object least = operand;
        Object most = operand;
        boolean sharp;
        if (operand instanceof Number number) {
            NumberBounds bounds = NumberBounds.around(number, stored);
            least = bounds.least();
            most = bounds.most();
            sharp = bounds.sharp();
        } else {
            sharp = compare != Compare.eq && Terms.isExact(operand) && Instants.of(operand) == null;
        }
        byte[] low = Terms.of(least);
        if (compare == Compare.eq && least == most) {
            return List.of(TermRange.of(low));
        }
        byte[] high = Terms.of(most);
        // Only values of one family compare, and its tag starts their terms.
        byte[] from =
                switch (compare) {
                    case lt, lte -> new byte[] {low[0]};
                    case gt -> sharp ? TermRange.after(low) : low;
                    default -> low;
                };
        byte[] to =
                switch (compare) {
                    case gt, gte -> operand instanceof Number ? AFTER_INFINITY : new byte[] {(byte) (low[0] + 1)};
                    case lt -> sharp ? high : TermRange.after(high);
                    default -> TermRange.after(high);
                };
        return List.of(new TermRange(from, to, false));
    }

    static List<TermRange> intersect(List<TermRange> left, List<TermRange> right) {
        if (left == ANY_VALUE || right == ANY_VALUE) {
            return left == ANY_VALUE ? right : left;
        }
        List<TermRange> both = new ArrayList<>();
        for (int i = 0, j = 0; i < left.size() && j < right.size(); ) {
            TermRange a = left.get(i);
            TermRange b = right.get(j);
            byte[] from = Arrays.compareUnsigned(a.from(), b.from()) >= 0 ? a.from() : b.from();
            boolean leftEndsFirst = Arrays.compareUnsigned(a.to(), b.to()) <= 0;
            byte[] to = leftEndsFirst ? a.to() : b.to();
            if (Arrays.compareUnsigned(from, to) < 0) {
                both.add(a.point() ? a : b.point() ? b : new TermRange(from, to, false));
            }
            i += leftEndsFirst ? 1 : 0;
            j += leftEndsFirst ? 0 : 1;
        }
        return both;
    }

    private static List<TermRange> union(Collection<List<TermRange>> parts) {
        List<TermRange> all = new ArrayList<>();
        for (List<TermRange> part : parts) {
            if (part == ANY_VALUE) {
                return ANY_VALUE;
            }
            all.addAll(part);
        }
        all.sort((a, b) -> Arrays.compareUnsigned(a.from(), b.from()));
        List<TermRange> merged = new ArrayList<>();
        for (TermRange range : all) {
            TermRange last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
            if (last == null || Arrays.compareUnsigned(last.to(), range.from()) <= 0) {
                merged.add(range);
            } else if (Arrays.compareUnsigned(last.to(), range.to()) < 0) {
                merged.set(merged.size() - 1, new TermRange(last.from(), range.to(), false));
            }
        }
        return merged;
    }
}

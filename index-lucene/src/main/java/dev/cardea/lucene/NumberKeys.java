package dev.cardea.lucene;

import dev.cardea.search.Sort;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.lucene.document.DoublePoint;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PointValues;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.SortedNumericSelector;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.DocIdSetBuilder;
import org.apache.lucene.util.NumericUtils;
import org.jspecify.annotations.Nullable;

/** A number's rank is its bits, made to sort. Windows come from the field's tree of points. */
final class NumberKeys extends SortKeys {
    private final @Nullable PointValues points;

    NumberKeys(LeafReader segment, Sort sort) throws IOException {
        super(segment, sort);
        points = segment.getPointValues(field);
    }

    static BytesRef bytesOf(double number) {
        return DoublePoint.pack(number + 0.0);
    }

    @Override
    boolean isComplete() {
        return points != null && points.getDocCount() == segment.maxDoc();
    }

    @Override
    boolean isSingleValued() {
        return points == null || points.size() == points.getDocCount();
    }

    @Override
    Cursor cursor() throws IOException {
        NumericDocValues values = SortedNumericSelector.wrap(
                DocValues.getSortedNumeric(segment, field),
                descending ? SortedNumericSelector.Type.MAX : SortedNumericSelector.Type.MIN,
                SortField.Type.LONG);
        return doc -> values.advanceExact(doc) ? flip(values.longValue()) : MISSING;
    }

    @Override
    long rankOf(BytesRef value) {
        return NumericUtils.sortableBytesToLong(value.bytes, value.offset);
    }

    @Override
    BytesRef valueAt(long rank) {
        return LongPoint.pack(rank);
    }

    @Override
    long windowEnd(long from, long count) throws IOException {
        if (points == null) {
            return Long.MAX_VALUE;
        }
        // Cells still to pass, the next on top. One that overshoots is split, down to the leaves.
        Deque<PointValues.PointTree> cells = new ArrayDeque<>(List.of(points.getPointTree()));
        long missing = count;
        while (!cells.isEmpty()) {
            PointValues.PointTree cell = cells.pop();
            long first = flip(rank(descending ? cell.getMaxPackedValue() : cell.getMinPackedValue()));
            long last = flip(rank(descending ? cell.getMinPackedValue() : cell.getMaxPackedValue()));
            long size = cell.size();
            if (last < from) {
                continue;
            }
            if ((first < from || size > missing) && cell.moveToChild()) {
                PointValues.PointTree lower = cell.clone();
                cell.moveToSibling();
                cells.push(descending ? lower : cell.clone());
                cells.push(descending ? cell.clone() : lower);
                continue;
            }
            // A leaf that starts before the window is taken to have half of its values in it.
            missing -= first < from ? size / 2 : size;
            if (missing <= 0) {
                return last;
            }
        }
        return Long.MAX_VALUE;
    }

    @Override
    void addDocs(long leastRank, long mostRank, DocIdSetBuilder docs) throws IOException {
        if (points == null) {
            return;
        }
        points.intersect(new PointValues.IntersectVisitor() {
            private DocIdSetBuilder.BulkAdder adder = docs.grow(0);

            @Override
            public void grow(int count) {
                adder = docs.grow(count);
            }

            @Override
            public void visit(int doc) {
                adder.add(doc);
            }

            @Override
            public void visit(int doc, byte[] value) {
                long rank = rank(value);
                if (rank >= leastRank && rank <= mostRank) {
                    adder.add(doc);
                }
            }

            @Override
            public PointValues.Relation compare(byte[] least, byte[] most) {
                if (rank(most) < leastRank || rank(least) > mostRank) {
                    return PointValues.Relation.CELL_OUTSIDE_QUERY;
                }
                return rank(least) >= leastRank && rank(most) <= mostRank
                        ? PointValues.Relation.CELL_INSIDE_QUERY
                        : PointValues.Relation.CELL_CROSSES_QUERY;
            }
        });
    }

    private static long rank(byte[] point) {
        return NumericUtils.sortableBytesToLong(point, 0);
    }
}

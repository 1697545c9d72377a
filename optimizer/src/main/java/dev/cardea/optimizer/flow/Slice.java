package dev.cardea.optimizer.flow;

import dev.cardea.query.GraphCentricQuery;

/** Passes on the results from number {@code low} up to but excluding {@code high}, counting bulk. */
public record Slice(long low, long high) implements Op {
    @Override
    public Stage open(Stage input, Flow flow) {
        return new Stage(input, input.item) {
            private long counted;

            @Override
            public boolean next() {
                while (counted < high && input.next()) {
                    long first = Math.max(counted, low);
                    counted += Math.min(item.bulk, high - counted);
                    if (counted > first) {
                        item.bulk = counted - first;
                        return true;
                    }
                }
                return false;
            }

            @Override
            void forget() {
                counted = 0;
            }
        };
    }

    @Override
    public boolean isFilter() {
        return true;
    }

    @Override
    public boolean holdsState() {
        return true;
    }

    @Override
    public String toString() {
        return "range(" + low + "," + (high == GraphCentricQuery.NO_LIMIT ? "" : high) + ")";
    }
}

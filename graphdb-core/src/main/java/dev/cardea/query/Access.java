package dev.cardea.query;

import dev.cardea.catalog.IndexDef;
import dev.cardea.search.Filter;
import dev.cardea.search.Sort;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A way to get at least the elements that a query wants. This is the plan that {@code explain()} and {@code profile()} print. */
public sealed interface Access {

    /** The names of the indexes that it reads. */
    default List<String> indexes() {
        return List.of();
    }

    /** Every element with one of some labels or, if {@code labels} is null, every element, that is or leaves a vertex whose number is at least {@code from} and below {@code to}. */
    record Scan(int @Nullable [] labels, long from, long to) implements Access {
        Scan(int @Nullable [] labels) {
            this(labels, 1, Long.MAX_VALUE);
        }

        @Override
        public String toString() {
            return labels == null ? "scan" : "label scan";
        }
    }

    /** The elements with these ids, which are distinct. */
    record ByIds(Set<Object> ids) implements Access {
        @Override
        public String toString() {
            return "ids";
        }
    }

    /**
     * Ranges of a composite or vertex-centric index.
     *
     * @param narrows false if it asks only that the first key be there
     * @param ordered whether it yields elements in the order of the query's first sort key
     * @param repeats whether an element can be under several of the terms
     */
    record ByIndex(IndexDef index, List<TermRange> ranges, boolean narrows, boolean ordered, boolean repeats)
            implements Access {
        @Override
        public List<String> indexes() {
            return List.of(index.name());
        }

        @Override
        public String toString() {
            return "index " + index.name() + (ordered ? " in order" : "");
        }
    }

    /** The hits of a mixed index, together with the elements that it may not know the state of. */
    record BySearch(IndexDef index, Filter filter, @Nullable Sort sort) implements Access {
        @Override
        public List<String> indexes() {
            return List.of(index.name());
        }

        @Override
        public String toString() {
            return "search " + index.name() + (sort != null ? " in order" : "");
        }
    }

    /** What the driver yields, without reading the elements that the sieve does not list. */
    record Intersection(Access driver, ByIndex sieve) implements Access {
        @Override
        public List<String> indexes() {
            return Stream.concat(driver.indexes().stream(), sieve.indexes().stream())
                    .toList();
        }

        @Override
        public String toString() {
            return "intersection[" + driver + ", " + sieve + "]";
        }
    }

    /** One query for each branch of an {@code or()}, merged without duplicates. */
    record Union(List<Access> branches) implements Access {
        @Override
        public List<String> indexes() {
            return branches.stream()
                    .flatMap(branch -> branch.indexes().stream())
                    .distinct()
                    .toList();
        }

        @Override
        public String toString() {
            return "union" + branches;
        }
    }
}

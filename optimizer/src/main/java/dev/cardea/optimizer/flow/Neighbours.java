package dev.cardea.optimizer.flow;

import dev.cardea.query.Condition;
import org.jspecify.annotations.Nullable;

/** The only neighbours that a later op would keep, so that a hop may seek its edges to them and leave out the others. */
public sealed interface Neighbours {

    /** Gives their numbers for the present item, or null while it is not worth knowing them. */
    Listing open(Flow flow);

    /** A running {@link Neighbours}. */
    interface Listing {
        /**
         * The same array for as long as the numbers are the same.
         *
         * @param degree how many edges a walk would read; 0 to ask only for what is known
         */
        long @Nullable [] numbers(long degree);
    }

    /** Those that may pass a condition, if their ids or an index tell that they are few. */
    record Passing(Condition condition) implements Neighbours {
        /** Asking an index costs about as much as walking this many edges. */
        private static final int LOOK_UP_COST = 24;

        @Override
        public Listing open(Flow flow) {
            return new Listing() {
                private long @Nullable [] numbers;
                private long listedAt = -1;
                private long walked;
                private long listingCost = LOOK_UP_COST;

                @Override
                public long @Nullable [] numbers(long degree) {
                    if (listedAt != flow.draft.revision()) {
                        walked += degree;
                        numbers = null;
                        if (walked > listingCost) {
                            numbers = flow.graph.root().engine().queries().fewVertices(flow.draft, condition);
                            listedAt = flow.draft.revision();
                            walked = 0;
                            listingCost = LOOK_UP_COST * (numbers == null ? 1L : 1L + numbers.length);
                        }
                    }
                    return numbers;
                }
            };
        }

        @Override
        public String toString() {
            return condition.toString();
        }
    }

    /** The vertex that was noted at a place. */
    record Noted(Place place) implements Neighbours {
        @Override
        public Listing open(Flow flow) {
            Recollection noted = new Recollection(place, flow);
            return new Listing() {
                private long[] numbers = {0};

                @Override
                public long[] numbers(long degree) {
                    noted.refresh();
                    if (numbers[0] != noted.item.number) {
                        numbers = new long[] {noted.item.number};
                    }
                    return numbers;
                }
            };
        }

        @Override
        public String toString() {
            return place.toString();
        }
    }
}

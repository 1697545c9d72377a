package dev.cardea.optimizer.flow;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.LongIntScatterMap;
import dev.cardea.layout.Slots;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Merges equal vertices of one origin into bulk, so that the next hop walks each once. It passes the first few
 * straight on, in case little is there or wanted, and then takes ever more at a time.
 */
public record Gather() implements Op {
    private static final int PASSED_ON = 64;
    private static final int FIRST_CAPACITY = 1024;
    private static final int MAX_CAPACITY = 1 << 18;
    private static final int PREFETCH = 128;

    @Override
    public Stage open(Stage input, Flow flow) {
        return new Stage(input, new Item(Shape.VERTEX)) {
            private final LongArrayList vertices = new LongArrayList(0);
            private final LongArrayList bulks = new LongArrayList(0);

            /** Where each vertex is in the lists. */
            private final LongIntHashMap places = new LongIntScatterMap(0);

            private int passedOn;
            private int capacity = FIRST_CAPACITY;
            private int position;
            private int readyTo;
            private int readyParts;
            private @Nullable Origin origin;
            /** The input's own origin, which is put back before it is asked for more. */
            private @Nullable Origin inputOrigin;
            /** Whether the input's item has been read but belongs to the next batch. */
            private boolean held;

            {
                item.lookahead = this::prefetch;
            }

            @Override
            public boolean next() {
                if (passedOn < PASSED_ON) {
                    boolean more = input.next();
                    passedOn += more ? 1 : 0;
                    item.copy(input.item);
                    return more;
                }
                if (position == vertices.size() && !fill()) {
                    return false;
                }
                item.setVertex(vertices.get(position), bulks.get(position));
                position++;
                flow.origin = origin;
                return true;
            }

            private boolean fill() {
                if (!vertices.isEmpty()) {
                    flow.origin = inputOrigin;
                    empty();
                }
                while (vertices.size() < capacity && (held || input.next())) {
                    held = !vertices.isEmpty() && flow.origin != origin;
                    if (held) {
                        break;
                    }
                    origin = flow.origin;
                    add(input.item);
                }
                inputOrigin = flow.origin;
                capacity = vertices.size() < capacity ? capacity : Math.min(8 * capacity, MAX_CAPACITY);
                return !vertices.isEmpty();
            }

            private void add(Item vertex) {

                int slot = places.indexOf(vertex.number);
                if (places.indexExists(slot)) {
                    bulks.buffer[places.indexGet(slot)] += vertex.bulk;
                } else {
                    places.indexInsert(slot, vertex.number, vertices.size());
                    vertices.add(vertex.number);
                    bulks.add(vertex.bulk);
                }
            }

            private void prefetch(Slots.Part part) {
                if (vertices.isEmpty()) {
                    input.item.prefetch(part);
                    return;
                }
                if (position > readyTo) {
                    readyTo = Math.min(position - 1 + PREFETCH, vertices.size());
                    readyParts = 0;
                }
                if ((readyParts & part.bit()) == 0) {
                    readyParts |= part.bit();
                    long[] slots = new long[readyTo - position + 1];
                    Arrays.setAll(slots, i -> part.of(vertices.get(position - 1 + i)));
                    flow.draft.base().prefetch(slots, slots.length);
                }
            }

            private void empty() {
                // Clearing costs as much as the largest batch so far, which a run of small ones must not pay each time.
                if (16 * vertices.size() < places.keys.length) {
                    places.release();
                } else {
                    places.clear();
                }
                bulks.elementsCount = 0;
                vertices.elementsCount = 0;
                position = 0;
                readyTo = 0;
            }

            @Override
            void forget() {
                if (!vertices.isEmpty()) {
                    empty();
                }
                passedOn = 0;
                held = false;
                capacity = FIRST_CAPACITY;
            }
        };
    }

    @Override
    public boolean isFilter() {
        return true;
    }

    @Override
    public String toString() {
        return "gather";
    }
}

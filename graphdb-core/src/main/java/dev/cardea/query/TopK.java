package dev.cardea.query;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the least of many things, holding no more than twice as many as are wanted. */
public final class TopK<E> {
    private final Comparator<? super E> order;
    private final long limit;
    private final List<E> kept = new ArrayList<>();
    private @Nullable E worst;

    /** @param limit positive */
    public TopK(Comparator<? super E> order, long limit) {
        this.order = order;
        this.limit = limit;
    }

    /** Whether something that comes after all the others could still be among the least. */
    public boolean admits(E candidate) {
        return worst == null || order.compare(candidate, worst) < 0;
    }

    public void add(E candidate) {
        kept.add(candidate);
        if (kept.size() / 2 >= limit) {
            kept.sort(order);
            kept.subList((int) limit, kept.size()).clear();
            worst = kept.get(kept.size() - 1);
        }
    }

    /** At least the wanted number, in order. Ties keep the order in which they came. */
    public List<E> sorted() {
        kept.sort(order);
        return kept;
    }
}

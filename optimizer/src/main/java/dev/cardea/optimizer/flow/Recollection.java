package dev.cardea.optimizer.flow;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.draft.ElementChange;
import org.jspecify.annotations.Nullable;

/** Shows what was noted at one place on the way to the present item. */
final class Recollection {
    final Item item;

    private final Place place;
    private final Flow flow;
    private @Nullable Item shown;
    private long revision;

    Recollection(Place place, Flow flow) {
        this.place = place;
        this.flow = flow;
        item = new Item(place.shape());
    }

    /** Brings {@link #item} up to date, and says whether that may have changed it. */
    @CanIgnoreReturnValue
    boolean refresh() {
        Origin.Noted noted = (Origin.Noted) requireNonNull(flow.origin);
        while (noted.place() != place) {
            noted = (Origin.Noted) requireNonNull(noted.earlier());
        }
        if (noted.item() == shown && revision == flow.draft.revision()) {
            return false;
        }
        shown = noted.item();
        revision = flow.draft.revision();
        item.copy(shown);
        item.lookahead = shown.lookahead;
        // The caller may write between two results.
        ElementChange change = item.shape == Shape.VALUE ? null : flow.draft.changeOf(item.shape.kind(), item.number);
        if (change != null) {
            item.row = change.shown();
        }
        return true;
    }
}

package dev.cardea.optimizer.flow;

import org.jspecify.annotations.Nullable;

/** A running {@link Op}. One that holds no state may be asked again after it has run out, and has more if its input has. */
public abstract class Stage {
    final Item item;
    private final @Nullable Stage input;

    Stage(@Nullable Stage input, Item item) {
        this.input = input;
        this.item = item;
    }

    public final Item item() {
        return item;
    }

    /** Moves {@link #item()} to the next result, if there is one. */
    public abstract boolean next();

    /** Makes this stage and those before it as they were when they were opened. */
    public final void rewind() {
        for (Stage stage = this; stage != null; stage = stage.input) {
            stage.forget();
        }
    }

    void forget() {}
}

package dev.cardea.draft;

import com.carrotsearch.hppc.IntArrayList;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a draft has done to one element. */
public final class ElementChange {
    private final @Nullable ElementRow before;
    private final IntArrayList keys = new IntArrayList(0);
    private ElementRow last;
    private boolean removed;

    /** The state that the draft's runs show. */
    @Nullable
    ElementRow derived;

    boolean queued;

    ElementChange(@Nullable ElementRow before, ElementRow last) {
        this.before = before;
        this.derived = before;
        this.last = last;
    }

    /** The element in the snapshot, or null if the draft created it. */
    public @Nullable ElementRow before() {
        return before;
    }

    /** The element now, or null if the draft removed it. */
    public @Nullable ElementRow after() {
        return removed ? null : last;
    }

    /** The element's last state, even if it has been removed. */
    public ElementRow element() {
        return last;
    }

    /** The element now; if it has been removed, with its id and label but no properties. */
    public ElementRow shown() {
        return !removed
                ? last
                : last.withFields(Arrays.copyOfRange(
                        last.bytes(),
                        last.start(),
                        last.hasUserId() ? Fields.after(last.bytes(), last.start()) : last.start()));
    }

    /** Whether the draft both created and removed it. */
    public boolean isVoid() {
        return before == null && removed;
    }

    /** The keys written, if the draft did not create it. */
    public int[] keys() {
        return keys.toArray();
    }

    public boolean wrote(int key) {
        return keys.contains(key);
    }

    void become(@Nullable ElementRow after) {
        removed = after == null;
        last = after == null ? last : after;
    }

    void write(int key) {
        if (before != null && !wrote(key)) {
            keys.add(key);
        }
    }
}

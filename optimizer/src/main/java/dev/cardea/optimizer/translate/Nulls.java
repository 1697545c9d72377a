package dev.cardea.optimizer.translate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** For translations, where null means "not known". */
final class Nulls {
    private Nulls() {}

    /** The translation of each, or null if one has none. */
    static <A, B> @Nullable List<B> mapAll(List<? extends A> parts, Function<A, @Nullable B> translation) {
        List<B> all = new ArrayList<>(parts.size());
        for (int i = 0; i < parts.size(); i++) {
            B translated = translation.apply(parts.get(i));
            if (translated == null) {
                return null;
            }
            all.add(translated);
        }
        return all;
    }
}

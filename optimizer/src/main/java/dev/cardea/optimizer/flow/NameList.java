package dev.cardea.optimizer.flow;

import com.google.common.primitives.Ints;
import dev.cardea.catalog.Dictionary;
import org.jspecify.annotations.Nullable;

/** The numbers of some labels or keys. While one is unknown it looks again, for a write may have brought it in. */
final class NameList {
    private final Dictionary dictionary;
    private final @Nullable String[] names;
    private int[] numbers;
    private boolean complete;

    NameList(Dictionary dictionary, @Nullable String[] names) {
        this.dictionary = dictionary;
        this.names = names;
        numbers = dictionary.findAll(names);
        complete = !Ints.contains(numbers, Dictionary.UNKNOWN);
    }

    /** None if there are no names. */
    int[] numbers() {
        if (!complete) {
            numbers = dictionary.findAll(names);
            complete = !Ints.contains(numbers, Dictionary.UNKNOWN);
        }
        return numbers;
    }
}

package dev.cardea.optimizer.flow;

import static java.util.Objects.requireNonNull;

import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * From an element to the values of its properties.
 *
 * @param keys none for any
 */
public record ValuesOf(@Nullable String[] keys) implements Op {
    @Override
    public Stage open(Stage input, Flow flow) {
        NameList wanted = new NameList(flow.names.keys(), keys);
        return new Stage(input, new Item(Shape.VALUE)) {
            private @Nullable ElementRow row;
            private int field = Fields.NONE;

            @Override
            public boolean next() {
                int[] numbers = wanted.numbers();
                field = row == null ? Fields.NONE : after(row, field, numbers);
                while (field == Fields.NONE) {
                    row = null;
                    if (!input.next()) {
                        return false;
                    }
                    row = flow.rowOf(input.item);
                    numbers = wanted.numbers();
                    field = numbers.length == 1 ? row.first(numbers[0]) : among(row, row.start(), numbers);
                }
                item.setValue(requireNonNull(row).value(field), input.item.bulk);
                return true;
            }

            @Override
            void forget() {
                row = null;
            }
        };
    }

    private static int after(ElementRow row, int field, int[] keys) {
        return keys.length == 1 ? row.next(field, keys[0]) : among(row, Fields.after(row.bytes(), field), keys);
    }

    private static int among(ElementRow row, int from, int[] keys) {
        for (int field = from; field < row.end(); field = Fields.after(row.bytes(), field)) {
            if (Fields.isAmong(Fields.key(row.bytes(), field), keys)) {
                return field;
            }
        }
        return Fields.NONE;
    }

    @Override
    public Shape output(Shape input) {
        return Shape.VALUE;
    }

    @Override
    public String toString() {
        return "values" + Arrays.toString(keys);
    }
}

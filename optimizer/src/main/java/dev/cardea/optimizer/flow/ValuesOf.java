package dev.cardea.optimizer.flow;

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
            private byte[] bytes = Fields.EMPTY;
            private int field;
            private int end;

            @Override
            public boolean next() {
                while (true) {
                    while (field < end) {
                        int present = field;
                        field = Fields.after(bytes, present);
                        if (Fields.isAmong(Fields.key(bytes, present), wanted.numbers())) {
                            item.setValue(Fields.value(bytes, present), input.item.bulk);
                            return true;
                        }
                    }
                    if (!input.next()) {
                        return false;
                    }
                    ElementRow row = flow.rowOf(input.item);
                    bytes = row.bytes();
                    field = row.start();
                    end = row.end();
                }
            }

            @Override
            void forget() {
                end = 0;
            }
        };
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

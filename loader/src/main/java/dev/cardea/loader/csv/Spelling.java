package dev.cardea.loader.csv;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.TextType;
import java.time.OffsetDateTime;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads values the way one table writes them. Where a value has two readings, the table's other values decide, at the
 * price of one more pass over it; if they cannot, an option must.
 */
final class Spelling {
    private final Table table;
    private final CsvOptions options;
    private final Supplier<Evidence> evidence = Suppliers.memoize(this::gatherEvidence);

    private record Evidence(Set<Character> marks, Set<CsvOptions.DateOrder> orders) {}

    /** A value has two readings, and nothing says which is meant. */
    static final class AmbiguousException extends IllegalArgumentException {
        private static final long serialVersionUID = 1L;

        AmbiguousException(String message) {
            super(message);
        }
    }

    Spelling(Table table, CsvOptions options) {
        this.table = table;
        this.options = options;
    }

    /** @throws IllegalArgumentException with a message for the user */
    Object parse(String text, TextType type) {
        if (type.isNumber()) {
            String plain = number(text);
            if (plain == null && options.decimalMark == null && NumberText.plain(text, ',') != null) {
                throw type.refusal(text, "; for decimal commas, use --decimal-mark ,");
            }
            if (plain == null && text.indexOf('.') >= 0) {
                throw type.refusal(text, "");
            }
            return type.parse(plain == null ? text : plain);
        }
        if (type != TextType.DATE) {
            return type.parse(text);
        }
        OffsetDateTime date = date(text);
        if (date == null) {
            throw type.refusal(text, "; write it like 2024-01-31 or 2024-01-31T17:30:00Z");
        }
        return date;
    }

    /** The text in Java's spelling if it has a local one, null if it has a wrong one, and otherwise as it is. */
    @Nullable
    String number(String text) {
        boolean isLocal = NumberText.isLocal(text);
        if (!isLocal && text.indexOf('.') < 0) {
            return text;
        }
        if (options.decimalMark != null) {
            return NumberText.plain(text, options.decimalMark);
        }
        // Where commas divide cells, they are no decimal marks unless the option says so.
        boolean expectsPoints = table.delimiter() == ',';
        if (expectsPoints && !isLocal) {
            return text;
        }
        String withPoint = NumberText.plain(text, '.');
        String withComma = NumberText.plain(text, ',');
        if (withComma == null || withComma.equals(withPoint)) {
            return withPoint;
        }
        if (withPoint == null) {
            return !expectsPoints
                            && (text.indexOf(',') >= 0 || evidence.get().marks().equals(Set.of(',')))
                    ? withComma
                    : null;
        }
        Set<Character> marks = evidence.get().marks();
        if (marks.equals(Set.of('.')) || (marks.isEmpty() && !isLocal && table.delimiter() != ';')) {
            return withPoint;
        }
        if (marks.equals(Set.of(',')) && !expectsPoints) {
            return withComma;
        }
        throw new AmbiguousException(BadInputException.quote(text) + " may be " + withPoint + " or " + withComma
                + "; say which with --decimal-mark . or --decimal-mark ,");
    }

    @Nullable
    OffsetDateTime date(String text) {
        return DateText.parse(text, () -> {
            Set<CsvOptions.DateOrder> orders = options.dateOrder != null
                    ? Set.of(options.dateOrder)
                    : evidence.get().orders();
            if (orders.size() != 1) {
                throw new AmbiguousException(BadInputException.quote(text)
                        + " may have the day or the month first; say which with --date-order dmy or --date-order mdy");
            }
            return Iterables.getOnlyElement(orders);
        });
    }

    private Evidence gatherEvidence() {
        Evidence found = new Evidence(new HashSet<>(), EnumSet.noneOf(CsvOptions.DateOrder.class));
        List<Column> columns = table.header().columns();
        table.forEachRow(false, (row, position) -> {
            for (int i = 0; i < Math.min(columns.size(), row.cells().size()); i++) {
                Column column = columns.get(i);
                if (column.role() == Role.PROPERTY && column.type() != TextType.STRING) {
                    for (String item : Cells.split(row.cells().get(i), options.listSeparator)) {
                        Optional.ofNullable(NumberText.provenMark(item.strip())).ifPresent(found.marks()::add);
                        Optional.ofNullable(DateText.provenOrder(item.strip())).ifPresent(found.orders()::add);
                    }
                }
            }
        });
        return found;
    }
}

package dev.cardea.loader.csv;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.Comparators;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.TextType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Decides which key each column fills. Keys differ by letter case and people's headers do not, so a name takes the
 * spelling of a key in the graph or, failing that, the one among the import's headers that turns to capitals last.
 */
final class KeyNames {
    private final Map<String, Class<?>> graphKeys;
    private final boolean lowersCase;
    private final Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** @param graphKeys the graph's keys, each with its declared type or else {@code Object} */
    KeyNames(Map<String, Class<?>> graphKeys, List<Table> tables, CsvOptions options) {
        this.graphKeys = graphKeys;
        lowersCase = options.lowerCaseKeys;
        spellings.putAll(
                preferred(tables.stream().flatMap(table -> keysOf(table.header().columns()))));
        spellings.putAll(preferred(graphKeys.keySet().stream()));
    }

    /** The header's columns with their keys. One without a type takes that of its key. */
    List<Column> columns(Header header, Consumer<String> notes) {
        Multiset<String> alike = TreeMultiset.create(String.CASE_INSENSITIVE_ORDER);
        keysOf(header.columns()).distinct().forEach(alike::add);
        List<Column> columns = new ArrayList<>();
        for (Column column : header.columns()) {
            String written = column.key();
            if (written == null) {
                columns.add(column);
                continue;
            }
            String key;
            if (alike.count(written) > 1) {
                key = written;
            } else if (lowersCase) {
                key = written.toLowerCase(Locale.ROOT);
            } else {
                boolean isMeant = graphKeys.containsKey(written) || (column.type() != null && header.isLikeAnExport());
                key = isMeant ? written : requireNonNull(spellings.get(written));
                if (!key.equals(written)) {
                    notes.accept(column.place() + " fills the key " + BadInputException.quote(key));
                }
            }
            columns.add(typed(column.as(column.role(), key), graphKeys.getOrDefault(key, Object.class)));
        }
        List<String> fresh =
                keysOf(columns).filter(key -> !graphKeys.containsKey(key)).toList();
        if (!fresh.isEmpty() && fresh.stream().allMatch(key -> Character.isUpperCase(key.charAt(0)))) {
            notes.accept("keys keep the header's capitals, as in " + BadInputException.quote(fresh.get(0))
                    + ", and queries must match them; --lower-case-keys drops them");
        }
        return columns;
    }

    private static Column typed(Column column, Class<?> declared) {
        TextType type = column.type() == null ? TextType.of(declared) : null;
        // The key turns a date in any spelling into its own kind of moment.
        return type == null
                ? column
                : column.withType(type == TextType.JAVADATE || type == TextType.INSTANT ? TextType.DATE : type);
    }

    private static Map<String, String> preferred(Stream<String> keys) {
        Map<String, String> best = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        keys.forEach(key -> best.merge(key, key, Comparators::max));
        return best;
    }

    private static Stream<String> keysOf(List<Column> columns) {
        return columns.stream().map(Column::key).filter(key -> !Strings.isNullOrEmpty(key));
    }
}

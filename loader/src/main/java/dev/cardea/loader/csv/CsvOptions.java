package dev.cardea.loader.csv;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.loader.records.TextType;
import java.nio.charset.Charset;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How to read tables. Most files need none of this. Each method names the command line's flag, as messages do. */
public final class CsvOptions {
    /** Which comes first in a date such as 03/04/2020. */
    public enum DateOrder {
        DMY,
        MDY
    }

    final Map<Role, List<String>> columns = new EnumMap<>(Role.class);
    final Map<String, String> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final Set<String> nulls = new HashSet<>();

    @Nullable
    String vertexLabel;

    @Nullable
    String edgeLabel;

    boolean generateVertexIds;
    boolean lowerCaseKeys;
    Charset encoding = UTF_8;

    @Nullable
    Character delimiter;

    char listSeparator = ';';

    @Nullable
    Character decimalMark;

    @Nullable
    DateOrder dateOrder;

    int skipLines;

    /** {@code --id}: the column of ids in a plain table. Each file uses the first of these names that it has. */
    @CanIgnoreReturnValue
    public CsvOptions id(String... names) {
        return column(Role.ID, names);
    }

    /** {@code --label}: the column of labels in a plain table. */
    @CanIgnoreReturnValue
    public CsvOptions label(String... names) {
        return column(Role.LABEL, names);
    }

    /** {@code --from}: the column with the vertex that an edge leaves. */
    @CanIgnoreReturnValue
    public CsvOptions from(String... names) {
        return column(Role.FROM, names);
    }

    /** {@code --to}: the column with the vertex that an edge reaches. */
    @CanIgnoreReturnValue
    public CsvOptions to(String... names) {
        return column(Role.TO, names);
    }

    /** {@code --vertex-label}: the label of vertices whose row has none. */
    @CanIgnoreReturnValue
    public CsvOptions vertexLabel(String label) {
        vertexLabel = label;
        return this;
    }

    /** {@code --edge-label}: the label of edges whose row has none. */
    @CanIgnoreReturnValue
    public CsvOptions edgeLabel(String label) {
        edgeLabel = label;
        return this;
    }

    /** {@code --generate-vertex-ids}: takes a table with neither ids nor ends as vertices. */
    @CanIgnoreReturnValue
    public CsvOptions generateVertexIds() {
        generateVertexIds = true;
        return this;
    }

    /** {@code --lower-case-keys}: the column {@code Name} fills the key {@code name}. */
    @CanIgnoreReturnValue
    public CsvOptions lowerCaseKeys() {
        lowerCaseKeys = true;
        return this;
    }

    /** {@code --type}: a column's type as a header would give it, such as {@code long}, {@code string[]} or {@code ignore}. */
    @CanIgnoreReturnValue
    public CsvOptions type(String column, String type) {
        checkArgument(
                Column.isType(type), "There is no type '%s'; the choices are %s", type, List.of(TextType.values()));
        types.put(column, type);
        return this;
    }

    /** {@code --null}: text that stands for no value, such as {@code n/a}. */
    @CanIgnoreReturnValue
    public CsvOptions nullText(String text) {
        nulls.add(text);
        return this;
    }

    /** {@code --encoding}: UTF-8 unless set. */
    @CanIgnoreReturnValue
    public CsvOptions encoding(Charset charset) {
        encoding = charset;
        return this;
    }

    /** {@code --delimiter}: unless set, whichever of comma, semicolon, tab and bar divides the header. */
    @CanIgnoreReturnValue
    public CsvOptions delimiter(char character) {
        checkArgument("\"\r\n".indexOf(character) < 0, "A quote or a line end cannot be the delimiter");
        delimiter = character;
        return this;
    }

    /** {@code --list-separator}: what divides the values in a list column; a semicolon unless set. */
    @CanIgnoreReturnValue
    public CsvOptions listSeparator(char character) {
        listSeparator = character;
        return this;
    }

    /** {@code --decimal-mark}: unless set, the one that the file's other numbers show. */
    @CanIgnoreReturnValue
    public CsvOptions decimalMark(char mark) {
        checkArgument(mark == '.' || mark == ',', "The decimal mark is '.' or ',', not '%s'", mark);
        decimalMark = mark;
        return this;
    }

    /** {@code --date-order}: unless set, the one that the file's other dates show. */
    @CanIgnoreReturnValue
    public CsvOptions dateOrder(DateOrder order) {
        dateOrder = order;
        return this;
    }

    /** {@code --skip-lines}: how many lines come before the header, if it cannot be told from them. */
    @CanIgnoreReturnValue
    public CsvOptions skipLines(int count) {
        checkArgument(count >= 0, "Cannot skip %s lines", count);
        skipLines = count;
        return this;
    }

    @CanIgnoreReturnValue
    private CsvOptions column(Role role, String... names) {
        columns.put(role, List.of(names));
        return this;
    }
}

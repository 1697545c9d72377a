package dev.cardea.loader.csv;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.TextType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the columns of a table are for. */
record Header(Dialect dialect, List<Column> columns) {
    private static final Pattern LOWER_CASE_ID = Pattern.compile("(?<!\\\\):[iI]d\\b");

    enum Dialect {
        GREMLIN,
        NEO4J,
        PLAIN
    }

    /** Reads a row as a header. It need not be one: see {@link #namesElements()} and {@link #fault()}. */
    static Header parse(List<String> titles, CsvOptions options) {
        List<Column> columns = new ArrayList<>();
        Dialect dialect = Dialect.PLAIN;
        for (String title : titles) {
            Column column = Column.parse(Cells.unguard(title.strip()));
            if (column.role() != Role.PROPERTY && column.role() != Role.IGNORED) {
                dialect = column.title().startsWith("~") ? Dialect.GREMLIN : Dialect.NEO4J;
            }
            String type = column.role() == Role.PROPERTY ? options.types.get(requireNonNull(column.key())) : null;
            if (column.title().isEmpty()) {
                column = column.as(Role.PROPERTY, "column" + (columns.size() + 1));
            } else if (type != null) {
                column = requireNonNull(Column.typed(column.title(), requireNonNull(column.key()), type));
            }
            columns.add(column);
        }
        if (dialect == Dialect.PLAIN) {
            assignRoles(columns, options);
        }
        Header header = new Header(dialect, columns);
        if (header.indexOf(Role.ID) >= 0 || header.isEdges() || options.generateVertexIds) {
            return header;
        }
        // Only where nothing else names the ids is "person:id" Neo4j's "person:ID".
        List<String> marked = titles.stream()
                .map(title -> LOWER_CASE_ID.matcher(title).replaceFirst(":ID"))
                .toList();
        return marked.equals(titles) ? header : parse(marked, options);
    }

    private static void assignRoles(List<Column> columns, CsvOptions options) {
        int from = find(columns, Role.FROM, options);
        int to = find(columns, Role.TO, options);
        int id = find(columns, Role.ID, options);
        int label = find(columns, Role.LABEL, options);
        if (from >= 0 && to >= 0) {
            columns.set(from, columns.get(from).as(Role.FROM, null));
            columns.set(to, columns.get(to).as(Role.TO, null));
        }
        // A flag that names the vertices' ids may well name an end of the edges too.
        if (id >= 0 && columns.get(id).role() == Role.PROPERTY) {
            String key = requireNonNull(columns.get(id).key());
            // People go on to look for has('code', 'AUS').
            columns.set(id, columns.get(id).as(Role.ID, Ascii.equalsIgnoreCase(key, "id") ? null : key));
        }
        if (label >= 0 && columns.get(label).role() == Role.PROPERTY) {
            columns.set(label, columns.get(label).as(Role.LABEL, null));
        }
    }

    private static int find(List<Column> columns, Role role, CsvOptions options) {
        for (String name : Iterables.concat(options.columns.getOrDefault(role, List.of()), role.plainNames)) {
            int index = Iterables.indexOf(
                    columns,
                    column -> column.role() == Role.PROPERTY && name.strip().equalsIgnoreCase(column.key()));
            if (index >= 0) {
                return index;
            }
        }
        return -1;
    }

    /** The index of the first column with a role, or -1. */
    int indexOf(Role role) {
        return Iterables.indexOf(columns, column -> column.role() == role);
    }

    boolean isEdges() {
        return indexOf(Role.FROM) >= 0 || indexOf(Role.TO) >= 0;
    }

    /** Whether it is spelt as a program writes Gremlin CSV, which then means its keys' capitals too. */
    boolean isLikeAnExport() {
        return columns.stream().anyMatch(column -> column.title().equals(Role.ID.gremlinName));
    }

    boolean namesElements() {
        return dialect != Dialect.PLAIN || isEdges() || indexOf(Role.ID) >= 0;
    }

    /** How many cells a row must have. Spreadsheets add columns without a name. */
    int width() {
        int width = columns.size();
        while (width > 0 && columns.get(width - 1).title().isEmpty()) {
            width--;
        }
        return width;
    }

    /** How messages name the column with a role. */
    String place(Role role) {
        return indexOf(role) < 0
                ? Ascii.toLowerCase(role.name())
                : columns.get(indexOf(role)).place();
    }

    /** Why rows cannot be read under this header, or null if they can. */
    @Nullable
    String fault() {
        if ((indexOf(Role.FROM) < 0) != (indexOf(Role.TO) < 0)) {
            return "the header names only one end of an edge; it needs "
                    + (dialect == Dialect.NEO4J ? ":START_ID and :END_ID" : "~from and ~to");
        }
        Set<Object> seen = new HashSet<>();
        for (Column column : columns) {
            if (dialect != Dialect.PLAIN && column.hasUnknownType()) {
                return "the column " + BadInputException.quote(column.title())
                        + " has an unknown type; the choices are " + List.of(TextType.values());
            }
            if (column.role() == Role.PROPERTY && (column.title().startsWith("~") || "".equals(column.key()))) {
                return "the column " + BadInputException.quote(column.title())
                        + " is not a property's name, nor one of ~id, ~label, ~from and ~to";
            }
            if (column.unreadOption() != null) {
                return "the column " + BadInputException.quote(column.title()) + " has the option "
                        + column.unreadOption() + ", which Cardea does not read; put what it says in the rows";
            }
            // One key may have a column for each type.
            Object identity = column.role() == Role.PROPERTY
                    ? Arrays.asList(column.key(), column.type(), column.values())
                    : column.role();
            if (column.role() != Role.IGNORED && !seen.add(identity)) {
                return "the header has the column " + BadInputException.quote(column.title()) + " twice";
            }
        }
        return null;
    }
}

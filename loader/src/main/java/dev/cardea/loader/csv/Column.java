package dev.cardea.loader.csv;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.cardea.loader.records.TextType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One column of a table.
 *
 * @param title what the header says
 * @param key the property that it fills, if any; an id column may fill one too
 * @param type null if the header gives none
 * @param idSpace Neo4j's name for the group within which an id is unique, or empty
 */
record Column(
        String title,
        Role role,
        @Nullable String key,
        @Nullable TextType type,
        Values values,
        String idSpace) {
    /** How many values a cell holds. */
    enum Values {
        ONE,
        LIST,
        SET
    }

    /** {@code type}, {@code type[]}, {@code type(set)[]}, {@code ID(space)} and the like, with Neo4j's options. */
    private static final Pattern TYPE = Pattern.compile("\\s*(\\w+)\\s*(?:\\(([^)]*)\\))?\\s*(\\[])?\\s*(\\{.*})?");

    private static final Pattern WHOLE_IDS =
            Pattern.compile("id-type\\s*:\\s*['\"]?(long|int)", Pattern.CASE_INSENSITIVE);

    /** Those of Neo4j's options that change what is imported. */
    private static final Pattern UNREAD_OPTIONS =
            Pattern.compile("[{,]\\s*(label|timezone)\\s*:", Pattern.CASE_INSENSITIVE);

    /** Rows that are tried as headers may hold long texts, which are no names and need no search for a type. */
    private static final int LONGEST_TITLE = 25_000;

    /** Reads {@code ~id}, {@code name}, {@code name:type} or {@code :START_ID(space)}. An unknown type counts as part of the name. */
    static Column parse(String title) {
        for (Role role : Role.values()) {
            if (!title.isEmpty() && Ascii.equalsIgnoreCase(title, role.gremlinName)) {
                return new Column(title, role, null, null, Values.ONE, "");
            }
        }
        for (int colon = title.indexOf(':');
                colon >= 0 && title.length() <= LONGEST_TITLE;
                colon = title.indexOf(':', colon + 1)) {
            if (colon == 0 || title.charAt(colon - 1) != '\\') {
                Column typed = typed(title, unescape(title.substring(0, colon).strip()), title.substring(colon + 1));
                if (typed != null) {
                    return typed;
                }
            }
        }
        return new Column(title, Role.PROPERTY, unescape(title), null, Values.ONE, "");
    }

    /** The title that {@link #parse} reads as such a column. */
    static String title(String key, TextType type, boolean list) {
        return key.replace(":", "\\:") + ":" + type + (list ? "[]" : "");
    }

    static boolean isType(String type) {
        Column column = typed("", "key", type);
        return column != null && (column.role == Role.PROPERTY || column.role == Role.IGNORED);
    }

    /** The column that a name and what follows its colon stand for, or null if that is no type. */
    static @Nullable Column typed(String title, String name, String suffix) {
        Matcher parts = TYPE.matcher(suffix);
        if (!parts.matches()) {
            return null;
        }
        String word = Ascii.toLowerCase(parts.group(1));
        String argument = Strings.nullToEmpty(parts.group(2)).strip();
        for (Role role : Role.values()) {
            // "rdf:type" is a name, unless the word is in capitals.
            boolean isMarker = name.isEmpty()
                    || role == Role.IGNORED
                    || role == Role.FROM
                    || role == Role.TO
                    || parts.group(1).equals(Ascii.toUpperCase(word));
            if (isMarker && role.neo4jTypes.contains(word)) {
                boolean isKept = role == Role.ID && !name.isEmpty();
                TextType idType =
                        WHOLE_IDS.matcher(Strings.nullToEmpty(parts.group(4))).find() ? TextType.LONG : TextType.STRING;
                return new Column(title, role, isKept ? name : null, idType, Values.ONE, argument);
            }
        }
        TextType type = TextType.named(word);
        boolean isList = parts.group(3) != null;
        Values values =
                switch (Ascii.toLowerCase(argument)) {
                    case "", "list" -> isList ? Values.LIST : Values.ONE;
                    case "set" -> isList ? Values.SET : Values.ONE;
                    case "single" -> isList ? null : Values.ONE;
                    default -> null;
                };
        return type == null || values == null ? null : new Column(title, Role.PROPERTY, name, type, values, "");
    }

    /** Whether the title ends in something that was meant as a type and is none. */
    boolean hasUnknownType() {
        return role == Role.PROPERTY && type == null && title.replace("\\:", "").contains(":");
    }

    @Nullable
    String unreadOption() {
        Matcher option = UNREAD_OPTIONS.matcher(title);
        return type != null && title.endsWith("}") && option.find() ? option.group(1) : null;
    }

    Column as(Role newRole, @Nullable String newKey) {
        return new Column(title, newRole, newKey, type, values, idSpace);
    }

    Column withType(TextType newType) {
        return new Column(title, role, key, newType, values, idSpace);
    }

    /** How messages name it. */
    String place() {
        return "column " + (title.isEmpty() ? key : title);
    }

    private static String unescape(String name) {
        return name.replace("\\:", ":");
    }
}

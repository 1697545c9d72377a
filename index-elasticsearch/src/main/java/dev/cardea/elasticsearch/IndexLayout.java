package dev.cardea.elasticsearch;

import static com.google.common.base.Preconditions.checkArgument;

import dev.cardea.ConfigurationException;
import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import dev.cardea.search.Field;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.elasticsearch.xcontent.XContentBuilder;

/** The names, settings and mappings of the indexes that we create. */
final class IndexLayout {
    /** The document's id again, as a number. Reading {@code _id} means reading stored fields, which is far slower. */
    static final String ID = "id";

    /** Raise it when a change here means that existing indexes have to be built again. */
    private static final int FORMAT = 1;

    private static final String EXTRA = "elasticsearch.create.ext";
    private static final Option<String> PREFIX =
            new Option<>("index-name", "cardea", "The start of the name of each index.", text -> {
                checkArgument(
                        text.matches("[a-z0-9][a-z0-9._-]{0,79}"),
                        "expected at most 80 of a-z 0-9 . _ -, starting with a letter or digit");
                return text;
            });
    static final List<Option<?>> OPTIONS = List.of(
            PREFIX,
            Option.text(
                    EXTRA + ".*", null, "The rest of the key is a setting for new indexes, such as number_of_shards."));

    /** Answers or durability depend on these, so neither the settings nor a template may change them. */
    private static final Map<String, Object> FIXED = Map.of(
            // A search in id order stops reading a segment once its page is full.
            "sort.field", ID,
            // An acknowledged write is on disk, so a checkpoint needs no flush.
            "translog.durability", "request",
            "max_result_window", SearchCall.MAX_PAGE,
            "max_terms_count", Integer.MAX_VALUE,
            "mapping.total_fields.limit", Integer.MAX_VALUE);

    private final String prefix;
    private final Map<String, Object> indexSettings = new TreeMap<>(FIXED);

    IndexLayout(Settings settings) {
        prefix = settings.get(PREFIX);
        // The indexer asks for a refresh when it needs one.
        indexSettings.put("refresh_interval", "-1");
        settings.under(EXTRA).asMap().forEach((key, value) -> {
            String setting = key.replaceFirst("^index\\.", "");
            if (FIXED.containsKey(setting) || setting.startsWith("sort.") || setting.startsWith("analysis.")) {
                throw new ConfigurationException(settings.fullKey(Option.text(EXTRA + "." + key, null, ""))
                        + " cannot be set: Cardea's answers depend on its own value");
            }
            indexSettings.put(setting, value.strip());
        });
    }

    /** The name that documents are written and searched under. */
    String alias(String name) {
        return prefix + "_" + name;
    }

    /** Equal for two indexes only if one can stand in for the other. */
    static String signature(List<Field> fields) {
        return fields.stream()
                .map(field -> field.name() + ":" + field.kind())
                .sorted()
                .collect(Collectors.joining(" ", FORMAT + " ", ""));
    }

    Map<String, Object> indexSettings() {
        return indexSettings;
    }

    /** Writes the members of a mapping. The store has the values, so the index keeps no copy of them. */
    static void writeMapping(XContentBuilder json, List<Field> fields) throws IOException {
        json.field("dynamic", "strict")
                .field("_source", Map.of("enabled", false))
                .startObject("properties");
        json.field(ID, Map.of("type", "long", "index", false));
        for (Field field : fields) {
            json.field(field.name(), mapping(field.kind()));
        }
        json.endObject();
    }

    private static Map<String, String> mapping(Field.Kind kind) {
        return switch (kind) {
            case KEYWORD -> Map.of("type", "keyword");
            case TEXT -> Map.of("type", "text", "analyzer", "whitespace");
            case NUMBER -> Map.of("type", "double");
            case POINT -> Map.of("type", "geo_point");
        };
    }
}

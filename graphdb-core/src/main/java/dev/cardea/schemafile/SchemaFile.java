package dev.cardea.schemafile;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.cardea.ConfigurationException;
import dev.cardea.SchemaViolationException;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.PropertyKey;
import dev.cardea.schema.SchemaInspector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.tinkerpop.shaded.jackson.core.JsonLocation;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.core.JsonProcessingException;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationFeature;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.jspecify.annotations.Nullable;

/** A schema in JanusGraph's JSON whose form has been checked. Applying it makes what is missing and changes nothing else. */
public final class SchemaFile {
    private final List<Consumer<CardeaManagement>> steps = new ArrayList<>();

    private SchemaFile(Entry root) {
        root.allow(
                "propertyKeys",
                "vertexLabels",
                "edgeLabels",
                "compositeIndexes",
                "mixedIndexes",
                "vertexCentricEdgeIndexes",
                "vertexCentricPropertyIndexes");
        read(root, "propertyKeys", TypeEntries::key);
        read(root, "vertexLabels", TypeEntries::vertexLabel);
        read(root, "edgeLabels", TypeEntries::edgeLabel);
        read(root, "compositeIndexes", IndexEntries::composite);
        read(root, "mixedIndexes", IndexEntries::mixed);
        read(root, "vertexCentricEdgeIndexes", IndexEntries::ofEdges);
        read(root, "vertexCentricPropertyIndexes", IndexEntries::ofProperties);
    }

    /** @throws ConfigurationException if the text is no schema, saying where */
    public static SchemaFile parse(String json) {
        try {
            ObjectMapper mapper = new ObjectMapper()
                    .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
            return new SchemaFile(
                    new Entry(mapper.readTree(CharMatcher.is('\uFEFF').trimLeadingFrom(json)), ""));
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            // What follows a bracket is about the parser's own settings.
            String problem = Splitter.onPattern("\\R| \\((?=start|for|of|bound)")
                    .split(e.getOriginalMessage())
                    .iterator()
                    .next();
            throw new ConfigurationException("The schema is not one JSON object" + where + ": " + problem, e);
        }
    }

    public void applyTo(CardeaManagement management) {
        steps.forEach(step -> step.accept(management));
    }

    private void read(Entry root, String array, Function<Entry, Consumer<CardeaManagement>> reader) {
        for (Entry entry : root.members(array)) {
            Consumer<CardeaManagement> step = reader.apply(entry);
            steps.add(management -> {
                try {
                    step.accept(management);
                } catch (IllegalArgumentException e) {
                    throw entry.fault(e.getMessage());
                }
            });
        }
    }

    /** Refuses a second, different definition of something. */
    static void requireSame(String what, String present, String wanted) {
        if (!present.equals(wanted)) {
            throw new SchemaViolationException(
                    "The " + what + " is already declared as " + present + ", so it cannot be " + wanted);
        }
    }

    /** Something that the file refers to, and so must be in the file or the graph. */
    static <V> V known(@Nullable V found, String what, String name) {
        if (found == null) {
            throw new IllegalArgumentException("neither the schema nor the graph has the " + what + " '" + name + "'");
        }
        return found;
    }

    static PropertyKey[] keys(SchemaInspector schema, List<String> names) {
        return names.stream()
                .map(name -> known(schema.getPropertyKey(name), "property key", name))
                .toArray(PropertyKey[]::new);
    }
}

package dev.cardea.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cardea.bench.data.Schema.Index;
import dev.cardea.bench.data.Schema.Purpose;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Kelvin Lawrence's graph of airports and routes, read from its two files of Gremlin CSV. */
public final class AirRoutes implements Dataset {
    private static final Map<String, Class<?>> TYPES =
            Map.of("string", String.class, "int", Integer.class, "double", Double.class);

    private final Map<String, Class<?>> keys = new TreeMap<>();
    private final List<Node> nodes = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();

    public AirRoutes(Path folder) {
        Map<String, Integer> numbers = new HashMap<>();
        for (CSVRecord row : rows(folder.resolve("nodes.csv"))) {
            numbers.put(row.get("~id"), nodes.size());
            nodes.add(new Node(row.get("~label"), properties(row)));
        }
        for (CSVRecord row : rows(folder.resolve("edges.csv"))) {
            links.add(new Link(
                    requireNonNull(numbers.get(row.get("~from"))),
                    requireNonNull(numbers.get(row.get("~to"))),
                    row.get("~label"),
                    properties(row)));
        }
    }

    @Override
    public String name() {
        return "air-routes-" + links.size();
    }

    @Override
    public Schema schema() {
        return new Schema(
                nodes().map(Node::label).distinct().toList(),
                links().map(Link::label).distinct().toList(),
                keys,
                List.of(
                        new Index("airport", "code", Purpose.UNIQUE),
                        new Index("airport", "country", Purpose.EQUALITY),
                        new Index("airport", "lat", Purpose.RANGE)));
    }

    @Override
    public Stream<Node> nodes() {
        return nodes.stream();
    }

    @Override
    public Stream<Link> links() {
        return links.stream();
    }

    public List<Node> airports() {
        return nodes().filter(node -> node.label().equals("airport")).toList();
    }

    private static List<CSVRecord> rows(Path file) {
        try (var parser = CSVParser.parse(
                file, UTF_8, CSVFormat.DEFAULT.builder().setHeader().build())) {
            return parser.getRecords();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Map<String, Object> properties(CSVRecord row) {
        Map<String, Object> properties = new LinkedHashMap<>();
        row.toMap().forEach((heading, text) -> {
            int colon = heading.indexOf(':');
            if (colon > 0 && !text.isEmpty()) {
                String key = heading.substring(0, colon);
                Class<?> type = requireNonNull(TYPES.get(heading.substring(colon + 1)), heading);
                keys.put(key, type);
                properties.put(key, parse(text, type));
            }
        });
        return properties;
    }

    private static Object parse(String text, Class<?> type) {
        if (type == Integer.class) {
            return Integer.valueOf(text);
        }
        return type == Double.class ? Double.valueOf(text) : text;
    }
}

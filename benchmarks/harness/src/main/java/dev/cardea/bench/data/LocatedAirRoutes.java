package dev.cardea.bench.data;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Air-routes with a point for each airport, and with no index yet. */
public record LocatedAirRoutes(AirRoutes routes) implements Dataset {
    @Override
    public String name() {
        return "located-" + routes.name();
    }

    @Override
    public Schema schema() {
        Schema plain = routes.schema();
        Map<String, Class<?>> keys = new TreeMap<>(plain.keys());
        keys.put("place", Place.class);
        return new Schema(plain.vertexLabels(), plain.edgeLabels(), keys, List.of());
    }

    @Override
    public Stream<Node> nodes() {
        return routes.nodes().map(node -> {
            Map<String, Object> properties = new LinkedHashMap<>(node.properties());
            if (properties.get("lat") instanceof Double latitude && properties.get("lon") instanceof Double longitude) {
                properties.put("place", new Place(latitude, longitude));
            }
            return new Node(node.label(), properties);
        });
    }

    @Override
    public Stream<Link> links() {
        return routes.links();
    }
}

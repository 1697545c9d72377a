package dev.cardea.bench.data;

import java.util.Map;
import java.util.stream.Stream;

/** A graph to load. It is the same in every JVM and every run. */
public interface Dataset {
    /** A vertex. Its number is its position in {@link #nodes()}. */
    record Node(String label, Map<String, Object> properties) {}

    /** An edge between two vertices, given by their numbers. */
    record Link(int from, int to, String label, Map<String, Object> properties) {}

    /** A point on the globe, which each engine stores as its own type. */
    record Place(double latitude, double longitude) {}

    /** Names the folder that keeps a loaded store, so it differs whenever the content does. */
    String name();

    Schema schema();

    Stream<Node> nodes();

    Stream<Link> links();
}

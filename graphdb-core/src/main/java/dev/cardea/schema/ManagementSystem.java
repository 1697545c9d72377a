package dev.cardea.schema;

import java.util.Objects;
import java.util.stream.Stream;

/** The waits of JanusGraph's set-up scripts. After {@link CardeaManagement#commit()} they return at once. */
public final class ManagementSystem {
    private ManagementSystem() {}

    public static GraphIndexStatusWatcher awaitGraphIndexStatus(ManagedGraph graph, String name) {
        return new GraphIndexStatusWatcher(graph, name, schema -> schema.getGraphIndex(name));
    }

    /** @param typeName the edge label or property key that the index belongs to */
    public static GraphIndexStatusWatcher awaitRelationIndexStatus(ManagedGraph graph, String name, String typeName) {
        return new GraphIndexStatusWatcher(
                graph,
                name,
                schema -> Stream.of(schema.getEdgeLabel(typeName), schema.getPropertyKey(typeName))
                        .filter(Objects::nonNull)
                        .map(type -> schema.getRelationIndex(type, name))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null));
    }
}

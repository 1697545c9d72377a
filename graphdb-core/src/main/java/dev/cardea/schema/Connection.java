package dev.cardea.schema;

/** The labels that the two ends of an edge may have. */
public record Connection(VertexLabel outgoing, VertexLabel incoming) {
    public VertexLabel getOutgoingVertexLabel() {
        return outgoing;
    }

    public VertexLabel getIncomingVertexLabel() {
        return incoming;
    }
}

package dev.cardea.cli.session;

import dev.cardea.CardeaGraph;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.RelationType;
import dev.cardea.schema.SchemaElement;
import dev.cardea.text.GremlinText;
import java.io.IOException;
import java.io.Reader;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;

/** A session on a graph that is open in this process, which it closes when it ends. */
final class LocalSession implements Session {
    private final CardeaGraph graph;
    private final GraphTraversalSource g;
    private final Map<String, Object> variables = new HashMap<>();
    private final WriteCounter writes = new WriteCounter();
    private long writesAtLastEnd;

    LocalSession(CardeaGraph graph) {
        this.graph = graph;
        this.g = graph.traversal().withStrategies(writes);
        // The text may end the transaction itself, with g.tx().commit().
        graph.tx().addTransactionListener(status -> writesAtLastEnd = writes.count());
    }

    @Override
    public void run(String gremlin, Reader reader) throws IOException {
        long writesBefore = writes.count();
        boolean succeeded = false;
        try (CloseableIterator<Object> results = GremlinText.evaluate(gremlin, g, variables)) {
            reader.read(results);
            succeeded = true;
        } finally {
            if (!succeeded && writes.count() != writesBefore) {
                rollback();
            }
        }
    }

    @Override
    public boolean hasUncommittedWrites() {
        return graph.tx().isOpen() && writes.count() != writesAtLastEnd;
    }

    @Override
    public void commit() {
        try {
            graph.tx().commit();
        } finally {
            writesAtLastEnd = writes.count();
        }
    }

    @Override
    public void rollback() {
        graph.tx().rollback();
    }

    @Override
    public String describeSchema() {
        try (CardeaManagement schema = graph.openManagement()) {
            return schema.printSchema();
        }
    }

    @Override
    public Set<String> names() {
        try (CardeaManagement schema = graph.openManagement()) {
            return Stream.concat(
                            schema.getVertexLabels().stream(), schema.getRelationTypes(RelationType.class).stream())
                    .map(SchemaElement::name)
                    .collect(Collectors.toSet());
        }
    }

    @Override
    public Set<String> variables() {
        return variables.keySet();
    }

    @Override
    public void close() {
        graph.close();
    }
}

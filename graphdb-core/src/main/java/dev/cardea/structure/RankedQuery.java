package dev.cardea.structure;

import static com.google.common.base.Preconditions.checkArgument;

import dev.cardea.CardeaIndexQuery;
import dev.cardea.catalog.Kind;
import dev.cardea.draft.Draft;
import dev.cardea.ranked.RankedSearch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** Gathers the options of a ranked search, and runs it in the transaction of the moment. */
final class RankedQuery implements CardeaIndexQuery {
    private final GraphView graph;
    private final String index;
    private final String query;
    private final List<Map.Entry<String, Order>> orders = new ArrayList<>();
    private @Nullable String identifier;
    private int limit = Integer.MAX_VALUE;
    private int offset;

    RankedQuery(GraphView graph, String index, String query) {
        this.graph = graph;
        this.index = index;
        this.query = query;
    }

    @Override
    public CardeaIndexQuery limit(int most) {
        checkArgument(most >= 0, "A limit cannot be negative");
        limit = most;
        return this;
    }

    @Override
    public CardeaIndexQuery offset(int skipped) {
        checkArgument(skipped >= 0, "An offset cannot be negative");
        offset = skipped;
        return this;
    }

    @Override
    public CardeaIndexQuery orderBy(String key, Order order) {
        checkArgument(order != Order.shuffle, "A search is ordered asc or desc");
        orders.add(Map.entry(key, order));
        return this;
    }

    @Override
    public CardeaIndexQuery setElementIdentifier(String text) {
        identifier = text;
        return this;
    }

    @Override
    public Stream<Result<Element>> elementStream() {
        return run(Element.class);
    }

    @Override
    public Stream<Result<Vertex>> vertexStream() {
        return run(Vertex.class);
    }

    @Override
    public Stream<Result<Edge>> edgeStream() {
        return run(Edge.class);
    }

    private <E extends Element> Stream<Result<E>> run(Class<E> type) {
        Draft draft = graph.currentTx().draft();
        RankedSearch search = new RankedSearch(graph.root().engine().mixedIndexes(), draft, index);
        boolean vertices = search.kind() == Kind.VERTEX;
        checkArgument(
                type.isAssignableFrom(vertices ? Vertex.class : Edge.class),
                "The index '%s' holds %s",
                index,
                vertices ? "vertices" : "edges");
        return search
                .run(query, Objects.requireNonNullElse(identifier, vertices ? "v" : "e"), orders, offset, limit)
                .stream()
                .map(match -> new Result<>(type.cast(graph.element(draft, match.row())), match.score()))
                .toList()
                .stream();
    }
}

package dev.cardea.structure;

import dev.cardea.CardeaIndexQuery;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.KeyRule;
import dev.cardea.catalog.Kind;
import dev.cardea.catalog.Names;
import dev.cardea.draft.Draft;
import dev.cardea.draft.Elements;
import dev.cardea.draft.Rows;
import dev.cardea.engine.Engine;
import dev.cardea.engine.EngineOptions;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Slots;
import dev.cardea.layout.VertexRow;
import dev.cardea.query.Ids;
import dev.cardea.tx.Tx;
import java.util.Iterator;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.computer.GraphComputer;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.io.Io;
import org.apache.tinkerpop.gremlin.structure.io.graphml.GraphMLIo;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** The graph as some transaction sees it: whichever the calling thread has open, or one in particular. */
public abstract class GraphView implements Graph {
    GraphView() {}

    /** The graph that this is a view of. */
    public abstract StandardGraph root();

    /** The transaction to read and write in, opened if it may be. */
    public abstract Tx currentTx();

    /** The transaction in which the elements that came from here are resolved. */
    Tx elementTx() {
        return currentTx();
    }

    /** Whether this is one particular transaction, which is still open. */
    boolean isBound() {
        return false;
    }

    /** The keys and values of a new vertex or edge, as they are to be written. */
    @Nullable
    Object[] asWritten(@Nullable Object[] keyValues) {
        return keyValues;
    }

    /** Whether a caller may commit and go on. */
    boolean offersTransactions() {
        return true;
    }

    /** The schema of the caller's transaction if one is open, and otherwise the latest. It opens none. */
    final Catalog catalog() {
        return tx().isOpen() && root().isOpen()
                ? currentTx().draft().catalog()
                : root().engine().catalog();
    }

    final Names names() {
        return catalog().names();
    }

    /** The cardinality of a write to an undeclared key that names none. */
    VertexProperty.Cardinality undeclaredCardinality() {
        return root().rules().undeclaredCardinality();
    }

    final VertexProperty.Cardinality cardinality(Catalog catalog, @Nullable String key) {
        KeyRule rule = catalog.key(catalog.names().keys().find(key));
        return rule == null ? undeclaredCardinality() : rule.cardinality();
    }

    /** A handle on a vertex that the draft has, or has removed. */
    public final CardeaVertex vertex(Draft draft, long number) {
        return new CardeaVertex(this, number, CardeaVertex.rowForId(draft, number));
    }

    /** A handle on an element, given its present state in the draft. */
    public final CardeaElement element(Draft draft, ElementRow row) {
        return row instanceof EdgeRow edge
                ? new CardeaEdge(this, draft, edge)
                : new CardeaVertex(this, row.number(), (VertexRow) row);
    }

    @Override
    public Vertex addVertex(@Nullable Object... keyValues) {
        VertexRow row = currentTx().write(writes -> writes.addVertex(asWritten(keyValues)));
        return new CardeaVertex(this, row.number(), row);
    }

    @Override
    public Iterator<Vertex> vertices(@Nullable Object... ids) {
        return elements(Kind.VERTEX, Vertex.class, ids);
    }

    @Override
    public Iterator<Edge> edges(@Nullable Object... ids) {
        return elements(Kind.EDGE, Edge.class, ids);
    }

    private <E extends Element> Iterator<E> elements(Kind kind, Class<E> type, @Nullable Object[] ids) {
        Tx tx = currentTx();
        Draft draft = tx.draft();
        return iterator(
                tx,
                type,
                ids.length == 0 ? Elements.withLabel(draft, kind, Slots.EVERY_LABEL) : Ids.findAll(draft, kind, ids));
    }

    /** Handles on the elements of a transaction's rows. */
    public final <E extends Element> Iterator<E> iterator(Tx tx, Class<E> type, Rows rows) {
        return new TxIterator<>(tx, present -> {
            ElementRow row = rows.next();
            return row == null ? null : type.cast(element(present, row));
        });
    }

    @Override
    public GraphTraversalSource traversal() {
        return Traversals.of(this);
    }

    @Override
    public <C extends TraversalSource> C traversal(Class<C> type) {
        return type == GraphTraversalSource.class ? type.cast(traversal()) : Graph.super.traversal(type);
    }

    @Override
    public <C extends GraphComputer> C compute(Class<C> type) {
        throw Graph.Exceptions.graphComputerNotSupported();
    }

    @Override
    public GraphComputer compute() {
        throw Graph.Exceptions.graphComputerNotSupported();
    }

    public final CardeaIndexQuery indexQuery(String index, String query) {
        return new RankedQuery(this, index, query);
    }

    @Override
    public ServiceRegistry getServiceRegistry() {
        return root().services();
    }

    /** TinkerPop's older way to files, with Cardea's value types where the format can carry them. */
    @Override
    @SuppressWarnings({"deprecation", "rawtypes"}) // TinkerPop's signature.
    public <I extends Io> I io(Io.Builder<I> builder) {
        builder.graph(new ImportView(this, builder instanceof GraphMLIo.Builder));
        if (!builder.requiresVersion(GraphSONVersion.V1_0)) {
            builder.onMapper(CardeaIoStep::equip);
        }
        return builder.create();
    }

    @Override
    public Variables variables() {
        return new GraphVariables(root().engine());
    }

    @Override
    public Configuration configuration() {
        return root().configuration();
    }

    @Override
    public Features features() {
        return new CardeaFeatures(this);
    }

    @Override
    public String toString() {
        Engine engine = root().engine();
        String backend = engine.settings().get(EngineOptions.BACKEND);
        return StringFactory.graphString(this, engine.folder() == null ? backend : backend + ":" + engine.folder());
    }
}

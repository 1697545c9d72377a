package dev.cardea.management;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.cardea.CardeaException;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.Kind;
import dev.cardea.schema.CardeaIndex;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.EdgeLabel;
import dev.cardea.schema.EdgeLabelMaker;
import dev.cardea.schema.Index;
import dev.cardea.schema.IndexProgress;
import dev.cardea.schema.Mapping;
import dev.cardea.schema.Parameter;
import dev.cardea.schema.PropertyKey;
import dev.cardea.schema.PropertyKeyMaker;
import dev.cardea.schema.RelationTypeIndex;
import dev.cardea.schema.SchemaAction;
import dev.cardea.schema.SchemaElement;
import dev.cardea.schema.SchemaStatus;
import dev.cardea.schema.SchemaType;
import dev.cardea.schema.VertexLabel;
import dev.cardea.schema.VertexLabelMaker;
import dev.cardea.schemafile.SchemaFile;
import dev.cardea.schemafile.SchemaTables;
import dev.cardea.schemafile.SchemaWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Element;

/** Turns each call into an edit. */
final class Management extends Inspector implements CardeaManagement {
    Management(SchemaChanges changes) {
        super(new Edits(changes));
    }

    @Override
    public PropertyKeyMaker makePropertyKey(String name) {
        return new Makers.OfKey(edits, name);
    }

    @Override
    public EdgeLabelMaker makeEdgeLabel(String name) {
        return new Makers.OfEdgeLabel(edits, name);
    }

    @Override
    public VertexLabelMaker makeVertexLabel(String name) {
        return new Makers.OfVertexLabel(edits, name);
    }

    @Override
    public PropertyKey getOrCreatePropertyKey(String name) {
        edits.make(revision -> revision.mention(new TypeName(Space.KEY, name)));
        return requireNonNull(getPropertyKey(name));
    }

    @Override
    public EdgeLabel getOrCreateEdgeLabel(String name) {
        edits.make(revision -> revision.ensureLabel(new TypeName(Space.EDGE_LABEL, name)));
        return requireNonNull(getEdgeLabel(name));
    }

    @Override
    public VertexLabel getOrCreateVertexLabel(String name) {
        edits.make(revision -> revision.ensureLabel(new TypeName(Space.VERTEX_LABEL, name)));
        return requireNonNull(getVertexLabel(name));
    }

    @Override
    public VertexLabel addProperties(VertexLabel label, PropertyKey... keys) {
        allowKeys(TypeName.of(label), TypeName.ofAll(keys));
        return label;
    }

    @Override
    public EdgeLabel addProperties(EdgeLabel label, PropertyKey... keys) {
        allowKeys(TypeName.of(label), TypeName.ofAll(keys));
        return label;
    }

    private void allowKeys(TypeName label, List<TypeName> keys) {
        edits.make(revision -> revision.allowKeys(label, keys));
    }

    @Override
    public EdgeLabel addConnection(EdgeLabel label, VertexLabel outgoing, VertexLabel incoming) {
        TypeName edges = TypeName.of(label);
        TypeName from = TypeName.of(outgoing);
        TypeName to = TypeName.of(incoming);
        edits.make(revision -> revision.allowConnection(edges, from, to));
        return label;
    }

    @Override
    public IndexBuilder buildIndex(String name, Class<? extends Element> type) {
        return new GraphIndexBuilder(edits, name, type);
    }

    @Override
    public void addIndexKey(CardeaIndex index, PropertyKey key, Parameter<?>... parameters) {
        IndexName name = IndexName.of(index);
        TypeName added = TypeName.of(key);
        Mapping mapping = GraphIndexBuilder.mappingOf(parameters);
        edits.make(revision -> revision.indexes().addKey(name, revision.number(added), mapping));
    }

    @Override
    public RelationTypeIndex buildEdgeIndex(
            EdgeLabel label, String name, Direction direction, Order order, PropertyKey... keys) {
        TypeName owner = TypeName.of(label);
        List<TypeName> sortKey = TypeName.ofAll(keys);
        IndexDef.Shape shape = new IndexDef.VertexCentric(requireNonNull(direction), isDescending(order));
        edits.make(revision -> revision.indexes()
                .add(
                        new IndexName(owner, name),
                        Kind.EDGE,
                        () -> revision.ensureLabel(owner),
                        revision.numbers(sortKey),
                        shape));
        return new IndexHandle.Centric(edits, label, name);
    }

    @Override
    public RelationTypeIndex buildPropertyIndex(PropertyKey key, String name, Order order, PropertyKey... metaKeys) {
        TypeName owner = TypeName.of(key);
        List<TypeName> sortKey = TypeName.ofAll(metaKeys);
        boolean descending = isDescending(order);
        edits.make(revision -> revision.indexes()
                .add(
                        new IndexName(owner, name),
                        Kind.VERTEX,
                        () -> IndexDef.ANY_LABEL,
                        revision.numbers(sortKey),
                        new IndexDef.PropertyCentric(revision.number(owner), descending)));
        return new IndexHandle.Centric(edits, key, name);
    }

    private static boolean isDescending(Order order) {
        checkArgument(order == Order.asc || order == Order.desc, "An index is ordered asc or desc, not %s", order);
        return order == Order.desc;
    }

    @Override
    public Future<SchemaStatus> updateIndex(Index index, SchemaAction action) {
        IndexName name = IndexName.of(index);
        Consumer<Revision> edit = revision -> revision.indexes().update(name, action);
        if (action == SchemaAction.REINDEX
                && !edits.isPending(edits.view().indexes().get(name))) {
            // Scripts wait for it before they commit.
            edits.makeAtOnce(edit);
        } else {
            edits.make(edit);
        }
        return switch (action) {
            case DROP_INDEX, DISCARD_INDEX, MARK_DISCARDED -> CompletableFuture.completedFuture(SchemaStatus.DISCARDED);
            case DISABLE_INDEX -> CompletableFuture.completedFuture(own(index).getIndexStatus());
            case REGISTER_INDEX, REINDEX, ENABLE_INDEX -> getIndexJobStatus(index);
        };
    }

    @Override
    public Future<SchemaStatus> getIndexJobStatus(Index index) {
        return new IndexJob(own(index));
    }

    /** The index may have come from another management. */
    private IndexHandle own(Index index) {
        return index instanceof RelationTypeIndex centric
                ? new IndexHandle.Centric(edits, centric.getType(), index.name())
                : new IndexHandle.Global(edits, index.name());
    }

    @Override
    public void changeName(SchemaElement element, String newName) {
        if (element instanceof IndexHandle index) {
            IndexName name = IndexName.of(index);
            edits.make(revision -> revision.indexes().rename(name, newName));
            if (index.edits == edits) {
                index.renamed(newName);
            }
        } else {
            TypeName type = TypeName.of((SchemaType) element);
            edits.make(revision -> revision.rename(type, newName));
        }
    }

    @Override
    public void drop(SchemaElement element) {
        if (element instanceof Index index) {
            updateIndex(index, SchemaAction.DROP_INDEX);
        } else {
            TypeName type = TypeName.of((SchemaType) element);
            edits.make(revision -> revision.drop(type));
        }
    }

    @Override
    public void setTTL(SchemaType type, Duration timeToLive) {
        if (!timeToLive.isZero()) {
            throw new CardeaException(
                    "A time to live (TTL) is not supported, so the " + TypeName.of(type) + " cannot have one");
        }
    }

    @Override
    public void applyJson(String json) {
        SchemaFile file = SchemaFile.parse(json);
        edits.makeAll(() -> file.applyTo(this));
    }

    @Override
    public String toJson() {
        return SchemaWriter.toJson(this);
    }

    @Override
    public String printVertexLabels() {
        return SchemaTables.vertexLabels(this);
    }

    @Override
    public String printEdgeLabels() {
        return SchemaTables.edgeLabels(this);
    }

    @Override
    public String printPropertyKeys() {
        return SchemaTables.propertyKeys(this);
    }

    @Override
    public String printIndexes() {
        return SchemaTables.indexes(this);
    }

    @Override
    public void commit(Consumer<IndexProgress> listener) {
        edits.changes().awaitBuilds(edits.commit(), listener);
    }

    @Override
    public void commitWithoutWaiting() {
        edits.commit();
    }

    @Override
    public void rollback() {
        edits.rollback();
    }

    @Override
    public boolean isOpen() {
        return edits.isOpen();
    }
}

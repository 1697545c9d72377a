package dev.cardea.management;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Stopwatch;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.Kind;
import dev.cardea.schema.CardeaIndex;
import dev.cardea.schema.Index;
import dev.cardea.schema.Mapping;
import dev.cardea.schema.Parameter;
import dev.cardea.schema.PropertyKey;
import dev.cardea.schema.RelationType;
import dev.cardea.schema.RelationTypeIndex;
import dev.cardea.schema.SchemaStatus;
import dev.cardea.schema.SchemaType;
import java.time.Duration;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** An index of one {@link Management}. It holds a name, because an index that is built again gets another id. */
abstract class IndexHandle implements Index {
    final Edits edits;
    private String name;

    private IndexHandle(Edits edits, String name) {
        this.edits = edits;
        this.name = name;
    }

    @Override
    public final String name() {
        return name;
    }

    final void renamed(String newName) {
        name = newName;
    }

    @Override
    public final SchemaStatus getIndexStatus() {
        IndexDef.State state = present().state();
        if (state instanceof IndexDef.Failed) {
            return state.equals(IndexDef.Failed.DISCARDED) ? SchemaStatus.DISCARDED : SchemaStatus.FAILED;
        }
        return state instanceof IndexDef.Building
                ? SchemaStatus.INSTALLED
                : state instanceof IndexDef.Disabled ? SchemaStatus.DISABLED : SchemaStatus.ENABLED;
    }

    @Override
    public final double getProgress() {
        IndexDef index = committed();
        return index == null ? 0 : edits.changes().jobs().progress(index);
    }

    @Override
    public final Optional<String> getFailure() {
        return present().state() instanceof IndexDef.Failed failed && !failed.equals(IndexDef.Failed.DISCARDED)
                ? Optional.of(failed.reason())
                : Optional.empty();
    }

    @Override
    public final boolean awaitReady(Duration timeout) throws InterruptedException {
        Stopwatch waited = Stopwatch.createStarted();
        while (awaitBuild(timeout.minus(waited.elapsed()))) {
            IndexDef index = committed();
            if (index == null || !index.isMaintained()) {
                return false;
            }
            if (edits.changes().jobs().progress(index) == 1) {
                return true;
            }
            if (waited.elapsed().compareTo(timeout) >= 0) {
                return false;
            }
            // Its search backend is in trouble, which may pass.
            Thread.sleep(SchemaChanges.REPORT_INTERVAL.toMillis());
        }
        return false;
    }

    /** Returns false if the time ran out while a build was under way. */
    final boolean awaitBuild(Duration timeout) throws InterruptedException {
        IndexDef index = committed();
        return index == null || edits.changes().jobs().awaitBuild(index.id(), timeout);
    }

    final boolean isUnderWay() {
        IndexDef index = committed();
        return index != null && edits.changes().jobs().isUnderWay(index);
    }

    /** As its management sees it. */
    final IndexDef definition() {
        return edits.view().indexes().get(IndexName.of(this));
    }

    private IndexDef present() {
        IndexDef index = edits.view().indexes().find(IndexName.of(this));
        index = index != null && edits.isPending(index) ? index : committed();
        if (index == null) {
            throw new IllegalStateException("There is no " + IndexName.of(this) + " any more");
        }
        return index;
    }

    private @Nullable IndexDef committed() {
        Catalog latest = edits.changes().engine().catalog();
        return IndexName.of(this).findIn(latest.indexes(), latest.names());
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof IndexHandle index && IndexName.of(index).equals(IndexName.of(this));
    }

    @Override
    public final int hashCode() {
        return name.hashCode();
    }

    @Override
    public final String toString() {
        return name;
    }

    /** A composite or mixed index. */
    static final class Global extends IndexHandle implements CardeaIndex {
        Global(Edits edits, String name) {
            super(edits, name);
        }

        @Override
        public Class<? extends Element> getIndexedElement() {
            return definition().kind() == Kind.VERTEX ? Vertex.class : Edge.class;
        }

        @Override
        public PropertyKey[] getFieldKeys() {
            return TypeHandle.keys(edits, definition().keys()).toArray(PropertyKey[]::new);
        }

        @Override
        public @Nullable SchemaType getIndexOnlyConstraint() {
            IndexDef index = definition();
            if (index.label() == IndexDef.ANY_LABEL) {
                return null;
            }
            return index.kind() == Kind.VERTEX
                    ? new TypeHandle.OfVertices(edits, index.label())
                    : new TypeHandle.OfEdges(edits, index.label());
        }

        @Override
        public Parameter<?>[] getParametersFor(PropertyKey key) {
            IndexDef index = definition();
            int position = index.keys().indexOf(edits.view().find(TypeName.of(key)));
            checkArgument(position >= 0, "The index '%s' does not have the key '%s'", name(), key.name());
            Mapping mapping = index.shape() instanceof IndexDef.Mixed mixed
                    ? mixed.mappings().get(position)
                    : Mapping.DEFAULT;
            return mapping == Mapping.DEFAULT ? new Parameter<?>[0] : new Parameter<?>[] {mapping.asParameter()};
        }

        @Override
        public String getBackingIndex() {
            return definition().shape() instanceof IndexDef.Mixed mixed ? mixed.backend() : "internalindex";
        }

        @Override
        public boolean isUnique() {
            return definition().isUnique();
        }

        @Override
        public boolean isMixedIndex() {
            return definition().shape() instanceof IndexDef.Mixed;
        }
    }

    /** A vertex-centric index of edges or of properties. */
    static final class Centric extends IndexHandle implements RelationTypeIndex {
        private final RelationType type;

        Centric(Edits edits, RelationType type, String name) {
            super(edits, name);
            int number = edits.view().number(TypeName.of(type));
            this.type =
                    type.isPropertyKey() ? new TypeHandle.Key(edits, number) : new TypeHandle.OfEdges(edits, number);
        }

        @Override
        public RelationType getType() {
            return type;
        }

        @Override
        public PropertyKey[] getSortKey() {
            return TypeHandle.keys(edits, definition().keys()).toArray(PropertyKey[]::new);
        }

        @Override
        public Order getSortOrder() {
            IndexDef.Shape shape = definition().shape();
            boolean descending = shape instanceof IndexDef.VertexCentric centric
                    ? centric.descending()
                    : ((IndexDef.PropertyCentric) shape).descending();
            return descending ? Order.desc : Order.asc;
        }

        @Override
        public Direction getDirection() {
            return definition().shape() instanceof IndexDef.VertexCentric centric ? centric.direction() : Direction.OUT;
        }
    }
}

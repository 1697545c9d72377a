package dev.cardea.management;

import dev.cardea.catalog.Dictionary;
import dev.cardea.catalog.IndexDef;
import dev.cardea.schema.CardeaIndex;
import dev.cardea.schema.EdgeLabel;
import dev.cardea.schema.PropertyKey;
import dev.cardea.schema.RelationType;
import dev.cardea.schema.RelationTypeIndex;
import dev.cardea.schema.SchemaInspector;
import dev.cardea.schema.VertexLabel;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/** The reading half of a {@link Management}. */
abstract class Inspector implements SchemaInspector {
    final Edits edits;

    Inspector(Edits edits) {
        this.edits = edits;
    }

    @Override
    public final @Nullable PropertyKey getPropertyKey(String name) {
        int number = edits.view().find(new TypeName(Space.KEY, name));
        return number == Dictionary.UNKNOWN ? null : new TypeHandle.Key(edits, number);
    }

    @Override
    public final @Nullable EdgeLabel getEdgeLabel(String name) {
        int number = edits.view().find(new TypeName(Space.EDGE_LABEL, name));
        return number == Dictionary.UNKNOWN ? null : new TypeHandle.OfEdges(edits, number);
    }

    @Override
    public final @Nullable VertexLabel getVertexLabel(String name) {
        int number = edits.view().find(new TypeName(Space.VERTEX_LABEL, name));
        return number == Dictionary.UNKNOWN ? null : new TypeHandle.OfVertices(edits, number);
    }

    @Override
    public final @Nullable CardeaIndex getGraphIndex(String name) {
        return edits.view().indexes().find(new IndexName(null, name)) == null
                ? null
                : new IndexHandle.Global(edits, name);
    }

    @Override
    public final @Nullable RelationTypeIndex getRelationIndex(RelationType type, String name) {
        return edits.view().indexes().find(new IndexName(TypeName.of(type), name)) == null
                ? null
                : new IndexHandle.Centric(edits, type, name);
    }

    @Override
    public final <T extends RelationType> List<T> getRelationTypes(Class<T> type) {
        return Stream.concat(
                        names(Space.KEY).map(this::getPropertyKey),
                        names(Space.EDGE_LABEL).map(this::getEdgeLabel))
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    @Override
    public final List<VertexLabel> getVertexLabels() {
        return names(Space.VERTEX_LABEL)
                .map(this::getVertexLabel)
                .filter(Objects::nonNull)
                .toList();
    }

    @Override
    public final List<CardeaIndex> getGraphIndexes(Class<? extends Element> type) {
        return indexesOf(null)
                .<CardeaIndex>map(name -> new IndexHandle.Global(edits, name))
                .filter(index -> type.isAssignableFrom(index.getIndexedElement()))
                .toList();
    }

    @Override
    public final List<RelationTypeIndex> getRelationIndexes(RelationType type) {
        return indexesOf(TypeName.of(type))
                .<RelationTypeIndex>map(name -> new IndexHandle.Centric(edits, type, name))
                .toList();
    }

    private Stream<String> names(Space space) {
        Dictionary names = space.in(edits.view().names());
        return IntStream.rangeClosed(1, names.last())
                .mapToObj(names::nameIfAny)
                .filter(Objects::nonNull)
                .sorted();
    }

    private Stream<String> indexesOf(@Nullable TypeName owner) {
        Revision view = edits.view();
        return view.indexes().named().stream()
                .filter(index ->
                        Objects.equals(IndexName.of(index, view.names()).owner(), owner))
                .map(IndexDef::name)
                .sorted();
    }
}

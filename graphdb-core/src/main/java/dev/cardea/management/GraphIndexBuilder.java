package dev.cardea.management;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Enums;
import dev.cardea.CardeaException;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.Kind;
import dev.cardea.schema.CardeaIndex;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.Mapping;
import dev.cardea.schema.Parameter;
import dev.cardea.schema.ParameterType;
import dev.cardea.schema.PropertyKey;
import dev.cardea.schema.SchemaType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** Gathers the options of a composite or mixed index. */
final class GraphIndexBuilder implements CardeaManagement.IndexBuilder {
    private static final List<ParameterType> IGNORED = List.of(
            ParameterType.MAPPED_NAME, ParameterType.INDEX_GEO_MAX_LEVELS, ParameterType.INDEX_GEO_DIST_ERROR_PCT);

    private final Edits edits;
    private final String name;
    private final Kind kind;
    private final List<PropertyKey> keys = new ArrayList<>();
    private final List<Mapping> mappings = new ArrayList<>();
    private @Nullable SchemaType label;
    private boolean unique;

    GraphIndexBuilder(Edits edits, String name, Class<? extends Element> type) {
        checkArgument(
                Vertex.class.isAssignableFrom(type) || Edge.class.isAssignableFrom(type),
                "The index '%s' cannot be over %s, only over Vertex or Edge",
                name,
                type.getSimpleName());
        this.edits = edits;
        this.name = name;
        kind = Vertex.class.isAssignableFrom(type) ? Kind.VERTEX : Kind.EDGE;
    }

    static Mapping mappingOf(Parameter<?>... parameters) {
        Mapping mapping = Mapping.DEFAULT;
        for (Parameter<?> parameter : parameters) {
            if (parameter.key().equals(ParameterType.MAPPING.getName())) {
                mapping = Enums.getIfPresent(
                                Mapping.class, parameter.value().toString().toUpperCase(Locale.ROOT))
                        .toJavaUtil()
                        .orElseThrow(() -> new IllegalArgumentException("There is no mapping '" + parameter.value()
                                + "'; the choices are " + Arrays.toString(Mapping.values())));
            } else if (IGNORED.stream().noneMatch(ignored -> ignored.getName().equals(parameter.key()))) {
                throw new CardeaException("The index parameter '" + parameter.key()
                        + "' is not supported: custom analyzers and field options would make an index change answers");
            }
        }
        return mapping;
    }

    @Override
    public CardeaManagement.IndexBuilder addKey(PropertyKey key, Parameter<?>... parameters) {
        mappings.add(mappingOf(parameters));
        keys.add(key);
        return this;
    }

    @Override
    public CardeaManagement.IndexBuilder indexOnly(SchemaType only) {
        checkArgument(
                TypeName.of(only).space() == Space.labelsOf(kind),
                "The index '%s' is over %s, so it cannot be limited to the %s",
                name,
                kind == Kind.VERTEX ? "vertices" : "edges",
                TypeName.of(only));
        label = only;
        return this;
    }

    @Override
    public CardeaManagement.IndexBuilder unique() {
        unique = true;
        return this;
    }

    @Override
    public CardeaIndex buildCompositeIndex() {
        checkArgument(
                mappings.stream().allMatch(Mapping.DEFAULT::equals),
                "The index '%s' is composite, and only a mixed index takes a mapping",
                name);
        return build(new IndexDef.Composite(unique));
    }

    @Override
    public CardeaIndex buildMixedIndex(String backend) {
        checkArgument(!unique, "The index '%s' is mixed, and only a composite index can be unique", name);
        edits.changes().engine().searchBackends().require(backend);
        return build(new IndexDef.Mixed(backend, List.copyOf(mappings)));
    }

    private CardeaIndex build(IndexDef.Shape shape) {
        List<TypeName> keyNames = keys.stream().map(TypeName::of).toList();
        TypeName labelName = label == null ? null : TypeName.of(label);
        edits.make(revision -> revision.indexes()
                .add(
                        new IndexName(null, name),
                        kind,
                        () -> labelName == null ? IndexDef.ANY_LABEL : revision.ensureLabel(labelName),
                        revision.numbers(keyNames),
                        shape));
        return new IndexHandle.Global(edits, name);
    }
}

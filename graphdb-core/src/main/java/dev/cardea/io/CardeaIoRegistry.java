package dev.cardea.io;

import dev.cardea.attribute.CardeaP;
import dev.cardea.attribute.Geoshape;
import java.nio.ByteBuffer;
import org.apache.tinkerpop.gremlin.structure.io.AbstractIoRegistry;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryIo;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONIo;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;
import org.apache.tinkerpop.gremlin.structure.io.gryo.GryoIo;

/**
 * Teaches GraphSON 2 and 3, GraphBinary and Gryo about shapes and about text and geo predicates. With it, GraphSON 3
 * and Gryo give back every value that a property can hold as it went in. JanusGraph's edge and property ids are read as
 * their text.
 */
public final class CardeaIoRegistry extends AbstractIoRegistry {
    private static final CardeaIoRegistry INSTANCE = new CardeaIoRegistry();

    private CardeaIoRegistry() {
        register(GraphSONIo.class, null, GraphsonModules.extendedTypes());
        register(GraphSONIo.class, null, GraphsonModules.janusGraphTypes());
        register(GraphSONIo.class, null, GraphsonModules.exactArrays());

        register(GraphBinaryIo.class, Geoshape.class, BinaryType.SHAPE);
        register(GraphBinaryIo.class, CardeaP.class, BinaryType.PREDICATE);
        register(GraphBinaryIo.class, RelationId.class, BinaryType.RELATION_ID);

        // Gryo numbers classes in this order, which is JanusGraph's.
        register(GryoIo.class, RelationId.class, new GryoTypes.RelationIds());
        register(GryoIo.class, Geoshape.class, new GryoTypes.Shapes());
        register(GryoIo.class, CardeaP.class, new GryoTypes.Predicates());
        register(GryoIo.class, ByteBuffer.class, new GryoTypes.ByteBuffers());
        ArrayTypes.NAMES.keySet().forEach(type -> register(GryoIo.class, type, null));
    }

    /** The one instance, under the name by which TinkerPop finds a registry. */
    public static CardeaIoRegistry instance() {
        return INSTANCE;
    }

    /** A GraphSON mapper with this registry. Version 2 has no sets, and only text for map keys. */
    public static GraphSONMapper graphson(GraphSONVersion version) {
        // The graph limits the size of values; a file must be able to hold whatever it takes.
        return GraphSONMapper.build()
                .version(version)
                .addRegistry(INSTANCE)
                .maxStringLength(Integer.MAX_VALUE)
                .create();
    }
}

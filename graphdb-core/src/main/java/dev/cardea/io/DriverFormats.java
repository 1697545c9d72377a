package dev.cardea.io;

import dev.cardea.attribute.Geoshape;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.tinkerpop.gremlin.structure.io.AbstractIoRegistry;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryReader;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryWriter;
import org.apache.tinkerpop.gremlin.structure.io.binary.TypeSerializerRegistry;
import org.apache.tinkerpop.gremlin.structure.io.binary.types.SimpleTypeSerializer;
import org.apache.tinkerpop.gremlin.structure.io.binary.types.TransformSerializer;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONIo;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;

/**
 * What a server reads and writes. It reads JanusGraph's types, but writes only what its client can read: an array as a
 * list, {@code byte[]} as a byte buffer, and a shape as the client prefers.
 */
public enum DriverFormats {
    /** For JanusGraph's drivers, and clients with {@link CardeaIoRegistry}. */
    TYPED_SHAPES,
    /** For stock drivers, which get a shape's Well-Known Text. */
    SHAPES_AS_TEXT;

    /** A builder, since message serializers add a module of their own. */
    public GraphSONMapper.Builder graphson(GraphSONVersion version) {
        return GraphSONMapper.build()
                .version(version)
                .addRegistry(CardeaIoRegistry.instance())
                .addRegistry(new Substitutes(GraphsonModules.substituting(substitutes())
                        .setDeserializerModifier(new PredicateReaders.ExclusiveInside())));
    }

    @SuppressWarnings("unchecked") // Each substitute is registered for the one class that it takes.
    public TypeSerializerRegistry graphBinary() {
        TypeSerializerRegistry.Builder builder =
                TypeSerializerRegistry.build().addRegistry(CardeaIoRegistry.instance());
        substitutes().forEach((type, substitute) -> builder.add((Class<Object>) type, new Substitute(substitute)));
        PredicateReaders.keepEveryPart(builder);
        return builder.create();
    }

    private Map<Class<?>, UnaryOperator<Object>> substitutes() {
        Map<Class<?>, UnaryOperator<Object>> substitutes = new HashMap<>();
        ArrayTypes.NAMES.keySet().forEach(type -> substitutes.put(type, ArrayTypes::toList));
        substitutes.put(byte[].class, bytes -> ByteBuffer.wrap((byte[]) bytes));
        if (this == SHAPES_AS_TEXT) {
            substitutes.put(Geoshape.class, Object::toString);
        }
        return substitutes;
    }

    /** A registry, because a mapper applies registries after plain modules, and these must come last. */
    private static final class Substitutes extends AbstractIoRegistry {
        Substitutes(Object module) {
            register(GraphSONIo.class, null, module);
        }
    }

    /** GraphBinary's way to write one value in place of another. */
    private static final class Substitute extends SimpleTypeSerializer<Object> implements TransformSerializer<Object> {
        private final UnaryOperator<Object> substitute;

        Substitute(UnaryOperator<Object> substitute) {
            super(null);
            this.substitute = substitute;
        }

        @Override
        public Object transform(Object value) {
            return substitute.apply(value);
        }

        @Override
        protected Object readValue(Buffer buffer, GraphBinaryReader context) throws IOException {
            throw new IOException("A substitute has no type code to be read by");
        }

        @Override
        protected void writeValue(Object value, Buffer buffer, GraphBinaryWriter context) throws IOException {
            context.writeValue(transform(value), buffer, false);
        }
    }
}

package dev.cardea.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.NotP;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.OrP;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;
import org.apache.tinkerpop.gremlin.structure.io.binary.DataType;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryReader;
import org.apache.tinkerpop.gremlin.structure.io.binary.TypeSerializerRegistry;
import org.apache.tinkerpop.gremlin.structure.io.binary.types.PSerializer;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.databind.BeanDescription;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationConfig;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationContext;
import org.apache.tinkerpop.shaded.jackson.databind.JsonDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.deser.BeanDeserializerModifier;
import org.apache.tinkerpop.shaded.jackson.databind.deser.std.DelegatingDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.util.TokenBuffer;

/** Mends two places where TinkerPop's readers make a different predicate from the one that a driver sent. */
final class PredicateReaders {
    private PredicateReaders() {}

    /** TinkerPop's GraphBinary reader keeps only the first two parts of an {@code and} or an {@code or}. */
    @SuppressWarnings({"rawtypes", "unchecked"}) // TinkerPop's signatures are raw.
    static void keepEveryPart(TypeSerializerRegistry.Builder registry) {
        PSerializer<P> reader = new PSerializer<>(DataType.P, P.class) {
            @Override
            protected P readValue(Buffer in, GraphBinaryReader context) throws IOException {
                int start = in.readerIndex();
                String name = context.readValue(in, String.class, false);
                if (!name.equals("and") && !name.equals("or")) {
                    return super.readValue(in.readerIndex(start), context);
                }
                List<P<Object>> parts = new ArrayList<>();
                for (int left = in.readInt(); left > 0; left--) {
                    parts.add(context.read(in));
                }
                return name.equals("and") ? new AndP<>(parts) : new OrP<>(parts);
            }
        };
        // Each of these has the same type code, so any that was left out would take the reading back.
        for (Class type : List.of(P.class, AndP.class, OrP.class, NotP.class)) {
            registry.add(type, reader);
        }
    }

    /** TinkerPop's GraphSON reader takes {@code inside} for {@code between}, which includes the lower bound. */
    static final class ExclusiveInside extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1L;

        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> stock) {
            return bean.getBeanClass() == P.class ? new InsideReader(stock) : stock;
        }
    }

    private static final class InsideReader extends DelegatingDeserializer {
        private static final long serialVersionUID = 1L;

        InsideReader(JsonDeserializer<?> stock) {
            super(stock);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> stock) {
            return new InsideReader(stock);
        }

        @Override
        public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
            TokenBuffer fields = context.bufferAsCopyOfValue(in);
            Object read = super.deserialize(fields.asParserOnFirstToken(), context);
            return read instanceof AndP<?> range && isInside(fields.asParserOnFirstToken())
                    ? P.inside(
                            range.getPredicates().get(0).getValue(),
                            range.getPredicates().get(1).getValue())
                    : read;
        }

        private static boolean isInside(JsonParser fields) throws IOException {
            for (String name = fields.nextFieldName(); name != null; name = fields.nextFieldName()) {
                fields.nextToken();
                if (name.equals("predicate")) {
                    return fields.getText().equals("inside");
                }
                fields.skipChildren();
            }
            return false;
        }
    }
}

package dev.cardea.io;

import static com.google.common.base.Preconditions.checkArgument;

import dev.cardea.attribute.CardeaP;
import dev.cardea.attribute.Geoshape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONXModuleV3;
import org.apache.tinkerpop.gremlin.structure.io.graphson.TinkerPopJacksonModule;
import org.apache.tinkerpop.gremlin.structure.io.graphson.TypeInfo;
import org.apache.tinkerpop.shaded.jackson.core.JsonGenerator;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.core.JsonToken;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationContext;
import org.apache.tinkerpop.shaded.jackson.databind.JsonSerializer;
import org.apache.tinkerpop.shaded.jackson.databind.SerializerProvider;
import org.apache.tinkerpop.shaded.jackson.databind.deser.std.StdDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.jsontype.TypeSerializer;
import org.apache.tinkerpop.shaded.jackson.databind.module.SimpleModule;
import org.apache.tinkerpop.shaded.jackson.databind.ser.std.StdScalarSerializer;

/** The GraphSON types that we add. One module serves versions 2 and 3, as the mapper types whatever is nested. */
final class GraphsonModules {
    private GraphsonModules() {}

    /** TinkerPop's own {@code gx:} types, which its mappers leave out unless asked. Both versions write them alike. */
    static SimpleModule extendedTypes() {
        return ((GraphSONXModuleV3.Builder) GraphSONXModuleV3.build()).create(false, TypeInfo.PARTIAL_TYPES);
    }

    static SimpleModule janusGraphTypes() {
        Types types = new Types("janusgraph");
        types.reads(RelationId.class, "RelationIdentifier", (in, context) ->
                (String) field(fields(in, context), "relationId"));
        types.reads(Geoshape.class, "Geoshape", (in, context) -> {
            Map<String, Object> fields = fields(in, context);
            fields.putIfAbsent("type", "Point");
            return Geoshape.convert(fields);
        });
        types.writes(Geoshape.class, GraphsonModules::writeShape);
        types.reads(CardeaP.class, "JanusGraphP", (in, context) -> {
            Map<String, Object> fields = fields(in, context);
            return CardeaP.named((String) field(fields, "predicate"), field(fields, "value"));
        });
        types.writes(CardeaP.class, (predicate, out) -> {
            out.writeStartObject();
            out.writeStringField("predicate", predicate.getPredicateName());
            out.writeObjectField("value", predicate.getValue());
            out.writeEndObject();
        });
        return types;
    }

    static SimpleModule exactArrays() {
        Types types = new Types("cardea");
        types.reads(byte[].class, "ByteArray", (in, context) -> in.getBinaryValue());
        types.writes(byte[].class, (bytes, out) -> out.writeBinary(bytes));
        ArrayTypes.NAMES.forEach((type, name) -> {
            types.reads(type, name, (in, context) -> ArrayTypes.toArray(context.readValue(in, ArrayList.class), type));
            types.writes(type, (array, out) -> {
                out.writeStartArray();
                for (Object item : ArrayTypes.toList(array)) {
                    out.writeObject(item);
                }
                out.writeEndArray();
            });
        });
        return types;
    }

    /** Writes other values in place of those of some classes. */
    static SimpleModule substituting(Map<Class<?>, UnaryOperator<Object>> substitutes) {
        SimpleModule module = new SimpleModule("cardea-substitutes");
        substitutes.forEach((type, substitute) -> module.addSerializer(type, new JsonSerializer<Object>() {
            @Override
            public void serialize(Object value, JsonGenerator out, SerializerProvider provider) throws IOException {
                out.writeObject(substitute.apply(value));
            }

            @Override
            public void serializeWithType(
                    Object value, JsonGenerator out, SerializerProvider provider, TypeSerializer typer)
                    throws IOException {
                serialize(value, out, provider);
            }
        }));
        return module;
    }

    private static void writeShape(Geoshape shape, JsonGenerator out) throws IOException {
        out.writeStartObject();
        if (shape.getType() == Geoshape.Type.POINT) {
            out.writeFieldName("coordinates");
            out.writeArray(
                    new double[] {shape.getPoint().longitude(), shape.getPoint().latitude()}, 0, 2);
        } else {
            out.writeObjectField("geometry", shape.toMap());
        }
        out.writeEndObject();
    }

    private static Map<String, Object> fields(JsonParser in, DeserializationContext context) throws IOException {
        checkArgument(in.currentToken() == JsonToken.START_OBJECT, "Expected a JSON object but found %s", in.getText());
        Map<String, Object> fields = new HashMap<>();
        while (in.nextToken() == JsonToken.FIELD_NAME) {
            String name = in.currentName();
            in.nextToken();
            fields.put(name, context.readValue(in, Object.class));
        }
        return fields;
    }

    private static Object field(Map<String, Object> fields, String name) {
        Object value = fields.get(name);
        if (value == null) {
            throw new IllegalArgumentException("The field '" + name + "' is missing");
        }
        return value;
    }

    private interface Reading {
        Object read(JsonParser in, DeserializationContext context) throws IOException;
    }

    private interface Writing<T> {
        void write(T value, JsonGenerator out) throws IOException;
    }

    /** The types of one namespace. */
    @SuppressWarnings({"rawtypes", "unchecked", "serial"
    }) // TinkerPop's signatures are raw, and modules are not stored.
    private static final class Types extends TinkerPopJacksonModule {
        private final Map<Class, String> names = new HashMap<>();

        Types(String namespace) {
            super(namespace);
        }

        void reads(Class<?> type, String name, Reading reading) {
            names.put(type, name);
            addDeserializer((Class<Object>) type, new StdDeserializer<Object>(type) {
                @Override
                public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
                    return reading.read(in, context);
                }

                @Override
                public boolean isCachable() {
                    return true;
                }
            });
        }

        <T> void writes(Class<T> type, Writing<T> writing) {
            addSerializer(type, new StdScalarSerializer<T>(type) {
                @Override
                public void serialize(T value, JsonGenerator out, SerializerProvider provider) throws IOException {
                    writing.write(value, out);
                }
            });
        }

        @Override
        public Map<Class, String> getTypeDefinitions() {
            return names;
        }

        @Override
        public String getTypeNamespace() {
            return getModuleName();
        }
    }
}

package dev.cardea.server.wire;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.structure.io.graphson.AbstractObjectDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.BeanDescription;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationConfig;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationContext;
import org.apache.tinkerpop.shaded.jackson.databind.JsonDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.deser.BeanDeserializerModifier;
import org.apache.tinkerpop.shaded.jackson.databind.deser.std.FromStringDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.module.SimpleModule;

/** Applies {@link ClassNames} where GraphSON names a class: in {@code g:Class} and {@code g:TraversalStrategy}. It also resolves no host. */
@SuppressWarnings("serial") // Modules are not stored.
final class JsonClassGuard extends SimpleModule {
    JsonClassGuard() {
        super("cardea-class-guard");
        addDeserializer(Class.class, new ClassReader());
        addDeserializer(InetAddress.class, new AddressReader());
        setDeserializerModifier(new BeanDeserializerModifier() {
            @Override
            public JsonDeserializer<?> modifyDeserializer(
                    DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> stock) {
                return bean.getBeanClass() == TraversalStrategyProxy.class
                        ? new StrategyReader((AbstractObjectDeserializer<?>) stock)
                        : stock;
            }
        });
    }

    private static final class ClassReader extends FromStringDeserializer<Class<?>> {
        ClassReader() {
            super(Class.class);
        }

        @Override
        protected Class<?> _deserialize(String name, DeserializationContext context) throws IOException {
            ClassNames.check(name);
            try {
                return context.findClass(name);
            } catch (ClassNotFoundException e) {
                throw new IOException("There is no class " + name, e);
            }
        }
    }

    /** Jackson's own would have the server look up any host name that a stranger sends. */
    private static final class AddressReader extends FromStringDeserializer<InetAddress> {
        AddressReader() {
            super(InetAddress.class);
        }

        @Override
        protected InetAddress _deserialize(String address, DeserializationContext context) {
            return InetAddresses.forString(address);
        }
    }

    /** It looks at the fields once they are read, so it sees the very name that TinkerPop goes on to load. */
    private static final class StrategyReader extends AbstractObjectDeserializer<Object> {
        private final AbstractObjectDeserializer<?> stock;

        StrategyReader(AbstractObjectDeserializer<?> stock) {
            super(Object.class);
            this.stock = stock;
        }

        @Override
        public Object createObject(Map<String, Object> fields) {
            ClassNames.check(String.valueOf(fields.get("fqcn")));
            return stock.createObject(fields);
        }
    }
}

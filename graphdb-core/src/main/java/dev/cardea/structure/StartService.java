package dev.cardea.structure;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Ints;
import dev.cardea.codec.Conversions;
import dev.cardea.codec.ValueType;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.service.Service;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;

/**
 * A service that starts a traversal and keeps no state.
 *
 * @param parameters what each is for, by name
 */
@SuppressWarnings("rawtypes") // TinkerPop's signatures.
record StartService(String name, Function<Call, Stream<?>> work, Map<String, String> parameters)
        implements Service<Object, Object>, Service.ServiceFactory<Object, Object> {
    /** One use of a service. */
    record Call(String service, Traversal.Admin<?, ?> traversal, Map<?, ?> params) {
        GraphView graph() {
            return (GraphView) traversal.getGraph().orElseThrow();
        }

        boolean has(Class<? extends TraversalStrategy<?>> strategy) {
            return traversal.getStrategies().getStrategy(strategy).isPresent();
        }

        String text(String parameter) {
            if (params.get(parameter) instanceof String text) {
                return text;
            }
            throw new IllegalArgumentException(service + " needs a string as '" + parameter + "'");
        }

        int count(String parameter, int fallback) {
            Object given = params.get(parameter);
            if (given == null) {
                return fallback;
            }
            if (given instanceof Number && Conversions.convert(given, ValueType.LONG) instanceof Long whole) {
                return Ints.saturatedCast(whole);
            }
            throw new IllegalArgumentException(service + " needs a whole number as '" + parameter + "'");
        }
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public Type getType() {
        return Type.Start;
    }

    @Override
    public Set<Type> getSupportedTypes() {
        return Set.of(Type.Start);
    }

    @Override
    public Map describeParams() {
        return parameters;
    }

    @Override
    public Service<Object, Object> createService(boolean isStart, Map params) {
        if (!isStart) {
            throw new UnsupportedOperationException(Exceptions.cannotUseMidTraversal);
        }
        return this;
    }

    @Override
    public CloseableIterator<Object> execute(ServiceCallContext context, Map params) {
        for (Object given : params.keySet()) {
            checkArgument(
                    parameters.containsKey(given),
                    "%s has no parameter '%s', only %s",
                    name,
                    given,
                    parameters.keySet());
        }
        return CloseableIterator.of(
                work.apply(new Call(name, TraversalHelper.getRootTraversal(context.getTraversal()), params))
                        .map(Object.class::cast)
                        .iterator());
    }

    @Override
    public void close() {}
}

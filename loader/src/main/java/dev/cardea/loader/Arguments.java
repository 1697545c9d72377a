package dev.cardea.loader;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.cardea.bulk.BulkLoad;
import dev.cardea.loader.records.VertexRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.jspecify.annotations.Nullable;

/** A vertex record as the arguments of {@code addVertex}, and the properties that need calls of their own. */
record Arguments(Object[] keyValues, List<BulkLoad.PropertyWrite> further) {
    static Arguments of(VertexRecord record, Graph.Features.VertexFeatures schema) {
        List<VertexRecord.Value> properties = record.properties();
        boolean isFlat = isFlat(properties);
        List<Object> keyValues = new ArrayList<>(4 + (isFlat ? 2 * properties.size() : 0));
        Collections.addAll(keyValues, T.label, record.label());
        if (record.id() != null) {
            Collections.addAll(keyValues, T.id, record.id());
        }
        for (int i = 0; isFlat && i < properties.size(); i++) {
            keyValues.add(properties.get(i).key());
            keyValues.add(properties.get(i).value());
        }
        return new Arguments(keyValues.toArray(), isFlat ? List.of() : oneByOne(properties, schema));
    }

    /** Whether each key comes once, with nothing but a value. */
    private static boolean isFlat(List<VertexRecord.Value> properties) {
        Set<String> keys = new HashSet<>();
        for (VertexRecord.Value property : properties) {
            if (!keys.add(property.key())
                    || property.id() != null
                    || !property.meta().isEmpty()) {
                return false;
            }
        }
        return true;
    }

    private static List<BulkLoad.PropertyWrite> oneByOne(
            List<VertexRecord.Value> properties, Graph.Features.VertexFeatures schema) {
        Multiset<String> keys = HashMultiset.create(Lists.transform(properties, VertexRecord.Value::key));
        return properties.stream()
                .map(property -> new BulkLoad.PropertyWrite(
                        cardinality(schema.getCardinality(property.key()), keys.count(property.key())),
                        property.key(),
                        property.value(),
                        keyValues(property.id(), property.meta().entrySet())))
                .toList();
    }

    /** The id, if there is one, and the properties of an edge or of a vertex property. */
    static Object[] keyValues(@Nullable Object id, Collection<Map.Entry<String, Object>> properties) {
        Object[] keyValues = new Object[2 * properties.size() + (id == null ? 0 : 2)];
        int next = 0;
        if (id != null) {
            keyValues[next++] = T.id;
            keyValues[next++] = id;
        }
        for (Map.Entry<String, Object> property : properties) {
            keyValues[next++] = property.getKey();
            keyValues[next++] = property.getValue();
        }
        return keyValues;
    }

    /** Several values are written as a list, which an undeclared key takes and one declared single refuses. */
    private static VertexProperty.Cardinality cardinality(VertexProperty.Cardinality usual, int values) {
        return usual == VertexProperty.Cardinality.single && values > 1 ? VertexProperty.Cardinality.list : usual;
    }
}

package dev.cardea.loader;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.cardea.bulk.BulkLoad;
import dev.cardea.loader.records.VertexRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.jspecify.annotations.Nullable;

/** A vertex record as the arguments of {@code addVertex}, and the properties that need calls of their own. */
record Arguments(Object[] keyValues, List<BulkLoad.PropertyWrite> further) {
    static Arguments of(VertexRecord record, Graph.Features.VertexFeatures schema) {
        List<Object> keyValues = new ArrayList<>(Arrays.asList(keyValues(record.id(), Map.of())));
        Collections.addAll(keyValues, T.label, record.label());
        Multiset<String> keys = HashMultiset.create(record.properties().size());
        boolean isFlat = true;
        for (VertexRecord.Value property : record.properties()) {
            isFlat &= keys.add(property.key(), 1) == 0
                    && property.id() == null
                    && property.meta().isEmpty();
        }
        List<BulkLoad.PropertyWrite> further = new ArrayList<>();
        for (VertexRecord.Value property : record.properties()) {
            if (isFlat) {
                Collections.addAll(keyValues, property.key(), property.value());
            } else {
                further.add(new BulkLoad.PropertyWrite(
                        cardinality(schema.getCardinality(property.key()), keys.count(property.key())),
                        property.key(),
                        property.value(),
                        keyValues(property.id(), property.meta())));
            }
        }
        return new Arguments(keyValues.toArray(), further);
    }

    /** The id, if there is one, and the properties of an edge or of a vertex property. */
    static Object[] keyValues(@Nullable Object id, Map<String, Object> properties) {
        Object[] keyValues = new Object[2 * properties.size() + (id == null ? 0 : 2)];
        int next = 0;
        if (id != null) {
            keyValues[next++] = T.id;
            keyValues[next++] = id;
        }
        for (Map.Entry<String, Object> property : properties.entrySet()) {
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

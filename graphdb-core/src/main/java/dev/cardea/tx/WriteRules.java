package dev.cardea.tx;

import dev.cardea.SchemaViolationException;
import dev.cardea.TransactionTooLargeException;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.Dictionary;
import dev.cardea.catalog.EdgeLabelRule;
import dev.cardea.catalog.KeyRule;
import dev.cardea.catalog.Kind;
import dev.cardea.catalog.VertexLabelRule;
import dev.cardea.codec.Conversions;
import dev.cardea.codec.ValueType;
import dev.cardea.config.Settings;
import dev.cardea.draft.Constraints;
import dev.cardea.draft.Draft;
import dev.cardea.engine.EngineOptions;
import dev.cardea.layout.ElementRow;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;

/** What the settings and the schema let a transaction write. */
public final class WriteRules {
    private final VertexProperty.Cardinality undeclared;
    private final boolean strict;
    private final boolean ignoresKeys;
    private final boolean constrained;
    private final long maxBytes;

    public WriteRules(Settings settings) {
        String mode = settings.get(EngineOptions.SCHEMA_DEFAULT);
        undeclared = mode.equals("tp3") ? VertexProperty.Cardinality.list : VertexProperty.Cardinality.single;
        ignoresKeys = mode.equals("ignore-prop");
        strict = ignoresKeys || mode.equals("none");
        constrained = settings.get(EngineOptions.SCHEMA_CONSTRAINTS) && strict;
        maxBytes = settings.get(EngineOptions.TRANSACTION_SIZE);
    }

    /** The cardinality of a write to an undeclared key that names none. */
    public VertexProperty.Cardinality undeclaredCardinality() {
        return undeclared;
    }

    int label(Catalog catalog, Kind kind, String name) {
        ElementHelper.validateLabel(name);
        Dictionary labels = catalog.names().labels(kind);
        if (strict
                && !isDefaultLabel(kind, name)
                && (kind == Kind.VERTEX ? catalog.vertexLabel(labels.find(name)) : catalog.edgeLabel(labels.find(name)))
                        == null) {
            throw undeclared(kind.noun() + " label", name);
        }
        return labels.intern(name);
    }

    /** The key's number, or {@link Dictionary#UNKNOWN} if the property is to be left out. */
    int key(Catalog catalog, String name) {
        ElementHelper.validateProperty(name, null);
        Dictionary keys = catalog.names().keys();
        if (!strict || catalog.key(keys.find(name)) != null) {
            return keys.intern(name);
        }
        if (ignoresKeys) {
            return Dictionary.UNKNOWN;
        }
        throw undeclared("property key", name);
    }

    /** The value as the key stores it. */
    static Object value(Catalog catalog, int key, Object value) {
        KeyRule rule = catalog.key(key);
        ValueType type = rule == null ? null : rule.type();
        if (type == null) {
            return value;
        }
        Object converted = Conversions.convert(value, type);
        if (converted == null) {
            if (ValueType.of(value.getClass()) == null) {
                throw Property.Exceptions.dataTypeOfPropertyValueNotSupported(value);
            }
            throw new SchemaViolationException(
                    "The key '" + catalog.names().keys().name(key) + "' takes "
                            + type.javaClass().getSimpleName() + ", which cannot hold the "
                            + value.getClass().getSimpleName() + " " + Constraints.abbreviate(value));
        }
        return converted;
    }

    /** Any key may have all its values replaced. A declared one may be added to only as it is declared. */
    static void checkCardinality(Catalog catalog, int key, VertexProperty.Cardinality asked) {
        KeyRule rule = catalog.key(key);
        if (rule != null && asked != VertexProperty.Cardinality.single && asked != rule.cardinality()) {
            throw new SchemaViolationException(
                    "The key '" + catalog.names().keys().name(key) + "' is " + rule.cardinality()
                            + ", so it cannot be written as " + asked);
        }
    }

    void checkKeyOfLabel(Catalog catalog, Kind kind, int label, int key) {
        if (!constrained) {
            return;
        }
        VertexLabelRule ofVertex = kind == Kind.VERTEX ? catalog.vertexLabel(label) : null;
        EdgeLabelRule ofEdge = kind == Kind.EDGE ? catalog.edgeLabel(label) : null;
        if ((ofVertex != null && !ofVertex.keys().contains(key))
                || (ofEdge != null && !ofEdge.keys().contains(key))) {
            throw new SchemaViolationException("The " + kind.noun() + " label '"
                    + catalog.names().labels(kind).name(label) + "' has not been given the key '"
                    + catalog.names().keys().name(key) + "'; see addProperties()");
        }
    }

    void checkConnection(Catalog catalog, int label, int outLabel, int inLabel) {
        EdgeLabelRule rule = constrained ? catalog.edgeLabel(label) : null;
        if (rule == null || catalog.vertexLabel(outLabel) == null || catalog.vertexLabel(inLabel) == null) {
            return;
        }
        if (!rule.connections().contains(new EdgeLabelRule.Connection(outLabel, inLabel))) {
            Dictionary vertexLabels = catalog.names().vertexLabels();
            throw new SchemaViolationException(
                    "The edge label '" + catalog.names().edgeLabels().name(label)
                            + "' has not been given the connection from '" + vertexLabels.name(outLabel) + "' to '"
                            + vertexLabels.name(inLabel) + "'; see addConnection()");
        }
    }

    static void checkNotFrozen(Draft draft, ElementRow row) {
        String broken = Constraints.checkChangeable(draft, row);
        if (broken != null) {
            throw new SchemaViolationException(broken);
        }
    }

    /** @param coming what the write is about to add to {@link Draft#bytes()} */
    void checkRoom(Draft draft, long coming) {
        if (draft.bytes() + coming > maxBytes) {
            throw new TransactionTooLargeException("The transaction would take more than the " + (maxBytes >> 20)
                    + " MiB of heap that " + EngineOptions.TRANSACTION_SIZE.key() + " allows; commit in smaller parts");
        }
    }

    private static boolean isDefaultLabel(Kind kind, String name) {
        return kind == Kind.VERTEX && name.equals(Vertex.DEFAULT_LABEL);
    }

    private static SchemaViolationException undeclared(String what, String name) {
        return new SchemaViolationException("The " + what + " '" + name + "' is not declared, and "
                + EngineOptions.SCHEMA_DEFAULT.key() + " takes only declared names");
    }
}

package dev.cardea.layout;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import dev.cardea.StorageException;
import dev.cardea.catalog.Catalog.Declarations;
import dev.cardea.catalog.EdgeLabelRule;
import dev.cardea.catalog.EdgeLabelRule.Connection;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.KeyRule;
import dev.cardea.catalog.Kind;
import dev.cardea.catalog.VertexLabelRule;
import dev.cardea.codec.ByteReader;
import dev.cardea.codec.ByteWriter;
import dev.cardea.codec.ValueType;
import dev.cardea.codec.Values;
import dev.cardea.schema.Mapping;
import dev.cardea.schema.Multiplicity;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.jspecify.annotations.Nullable;

/** The row that holds the declarations. Enums are stored by name. */
public final class CatalogFormat {
    private CatalogFormat() {}

    public static byte[] encode(Declarations all) {
        ByteWriter out = new ByteWriter(256).varint(all.nextIndexId());
        writeAll(out, all.keys().values(), rule -> {
            ValueType type = rule.type();
            writeText(out.varint(rule.key()).put(type == null ? 0 : type.tag()), rule.cardinality());
        });
        writeAll(
                out,
                all.vertexLabels().values(),
                rule -> writeAll(
                        out.varint(rule.label()).put(rule.frozen() ? 1 : 0),
                        rule.keys(),
                        number -> out.varint(number)));
        writeAll(out, all.edgeLabels().values(), rule -> {
            writeText(out.varint(rule.label()), rule.multiplicity());
            writeAll(out.put(rule.unidirected() ? 1 : 0), rule.keys(), number -> out.varint(number));
            writeAll(
                    out, rule.connections(), ends -> out.varint(ends.outLabel()).varint(ends.inLabel()));
        });
        writeAll(out, all.indexes().values(), index -> {
            writeText(out.varint(index.id()), index.name());
            writeText(out, index.kind());
            writeAll(out.varint(index.label()), index.keys(), number -> out.varint(number));
            writeShape(out, index.shape());
            writeState(out, index.state());
        });
        return out.toBytes();
    }

    public static Declarations decode(byte[] value) {
        ByteReader in = new ByteReader(value);
        int nextIndexId = in.count();
        List<KeyRule> keys = readAll(
                in, () -> new KeyRule(in.count(), readType(in), VertexProperty.Cardinality.valueOf(readText(in))));
        List<VertexLabelRule> vertexLabels = readAll(
                in, () -> new VertexLabelRule(in.count(), readFlag(in), ImmutableSet.copyOf(readAll(in, in::count))));
        List<EdgeLabelRule> edgeLabels = readAll(
                in,
                () -> new EdgeLabelRule(
                        in.count(),
                        Multiplicity.valueOf(readText(in)),
                        readFlag(in),
                        ImmutableSet.copyOf(readAll(in, in::count)),
                        ImmutableSet.copyOf(readAll(in, () -> new Connection(in.count(), in.count())))));
        List<IndexDef> indexes = readAll(
                in,
                () -> new IndexDef(
                        in.count(),
                        readText(in),
                        Kind.valueOf(readText(in)),
                        in.count(),
                        readAll(in, in::count),
                        readShape(in),
                        readState(in)));
        return new Declarations(
                Maps.uniqueIndex(keys, KeyRule::key),
                Maps.uniqueIndex(vertexLabels, VertexLabelRule::label),
                Maps.uniqueIndex(edgeLabels, EdgeLabelRule::label),
                Maps.uniqueIndex(indexes, IndexDef::id),
                nextIndexId);
    }

    private static void writeShape(ByteWriter out, IndexDef.Shape shape) {
        if (shape instanceof IndexDef.Composite composite) {
            out.put('c').put(composite.unique() ? 1 : 0);
        } else if (shape instanceof IndexDef.VertexCentric centric) {
            writeText(out.put('v'), centric.direction());
            out.put(centric.descending() ? 1 : 0);
        } else if (shape instanceof IndexDef.PropertyCentric centric) {
            out.put('p').varint(centric.propertyKey()).put(centric.descending() ? 1 : 0);
        } else if (shape instanceof IndexDef.Mixed mixed) {
            writeText(out.put('m'), mixed.backend());
            writeAll(out, mixed.mappings(), mapping -> writeText(out, mapping));
        }
    }

    private static IndexDef.Shape readShape(ByteReader in) {
        return switch (in.unsignedByte()) {
            case 'c' -> new IndexDef.Composite(readFlag(in));
            case 'v' -> new IndexDef.VertexCentric(Direction.valueOf(readText(in)), readFlag(in));
            case 'p' -> new IndexDef.PropertyCentric(in.count(), readFlag(in));
            case 'm' -> new IndexDef.Mixed(readText(in), readAll(in, () -> Mapping.valueOf(readText(in))));
            default -> throw damaged();
        };
    }

    private static void writeState(ByteWriter out, IndexDef.State state) {
        if (state instanceof IndexDef.Building building) {
            out.put('b').varint(building.filledTo());
        } else if (state instanceof IndexDef.Failed failed) {
            writeText(out.put('f'), failed.reason());
        } else {
            out.put(state instanceof IndexDef.Enabled ? 'e' : state instanceof IndexDef.Disabled ? 'd' : 'x');
        }
    }

    private static IndexDef.State readState(ByteReader in) {
        return switch (in.unsignedByte()) {
            case 'b' -> new IndexDef.Building(in.varint());
            case 'f' -> new IndexDef.Failed(readText(in));
            case 'e' -> new IndexDef.Enabled();
            case 'd' -> new IndexDef.Disabled();
            case 'x' -> new IndexDef.Dropped();
            default -> throw damaged();
        };
    }

    private static <V> void writeAll(ByteWriter out, Collection<V> items, Consumer<V> writer) {
        out.varint(items.size());
        items.forEach(writer);
    }

    private static <V> List<V> readAll(ByteReader in, Supplier<V> reader) {
        return IntStream.range(0, in.count()).mapToObj(i -> reader.get()).toList();
    }

    private static void writeText(ByteWriter out, Object text) {
        Values.write(out, text.toString());
    }

    private static String readText(ByteReader in) {
        return (String) Values.read(in);
    }

    private static boolean readFlag(ByteReader in) {
        return in.unsignedByte() != 0;
    }

    private static @Nullable ValueType readType(ByteReader in) {
        int tag = in.unsignedByte();
        return tag == 0 ? null : ValueType.ofTag(tag);
    }

    private static StorageException damaged() {
        return new StorageException("The stored schema is damaged");
    }
}

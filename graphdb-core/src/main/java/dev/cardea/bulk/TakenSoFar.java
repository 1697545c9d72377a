package dev.cardea.bulk;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.BitSet;
import com.google.common.collect.Iterators;
import dev.cardea.SchemaViolationException;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.Dictionary;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.Kind;
import dev.cardea.codec.ByteReader;
import dev.cardea.codec.ByteWriter;
import dev.cardea.draft.Constraints;
import dev.cardea.draft.Draft;
import dev.cardea.draft.Elements;
import dev.cardea.draft.Peers;
import dev.cardea.draft.Rows;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.VertexRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/** The graph and the elements that a load has taken, as far as ids and constraints need to know them. */
final class TakenSoFar implements Peers {
    private static final int LABEL_BITS = Integer.SIZE - Integer.numberOfLeadingZeros(Dictionary.MAX_NAMES);

    private final Draft base;
    private final Peers stored;
    private final long lastOldVertex;
    private final long lastOldEdge;

    /** Each new vertex, and each old one that an edge has named: its number and label. */
    private final IdMap vertices;

    private final IdMap chosenEdgeIds;

    /** Which new edges, counted from the last old one, have their number for an id. */
    private final BitSet generatedEdgeIds = new BitSet();

    private final BytesTable edgePlaces;
    private final BytesTable uniqueTerms;

    /** What the constraints found free for the element that was checked last, and it will occupy if it is taken. */
    private final List<Claim> claims = new ArrayList<>();

    private @Nullable ElementRow checked;
    private @Nullable Object outId;
    private @Nullable Object inId;

    private record Claim(BytesTable table, byte[] key, byte[] value) {}

    TakenSoFar(Draft base, ScratchPages pages) {
        this.base = base;
        stored = Peers.in(base);
        lastOldVertex = base.head().numbers().vertices().get();
        lastOldEdge = base.head().numbers().edges().get();
        vertices = new IdMap(pages, 1L << LABEL_BITS);
        chosenEdgeIds = new IdMap(pages, 1);
        edgePlaces = new BytesTable(pages);
        uniqueTerms = new BytesTable(pages);
    }

    /** The vertex with exactly this id. */
    @Nullable
    End vertex(Object id) {
        long packed = vertices.get(id);
        if (packed == 0) {
            ElementRow old = oldWithId(Kind.VERTEX, id);
            if (old == null) {
                return null;
            }
            packed = pack(old);
            vertices.put(id, packed);
        }
        return new End(id, packed >>> LABEL_BITS, (int) packed & ((1 << LABEL_BITS) - 1), null);
    }

    void check(EdgeRow edge, Object out, Object in) {
        outId = out;
        inId = in;
        check(edge);
    }

    void check(ElementRow row) {
        claims.clear();
        checked = row;
        String broken = Constraints.checkWrite(this, null, row);
        if (broken != null) {
            throw new SchemaViolationException(broken);
        }
    }

    /** Takes the element that was checked last, or after it a vertex without properties. */
    void add(ElementRow row) {
        for (int i = 0; i < claims.size(); i++) {
            claims.get(i).table().add(claims.get(i).key(), claims.get(i).value());
        }
        claims.clear();
        if (row.kind() == Kind.VERTEX) {
            vertices.put(row.id(), pack(row));
        } else if (row.hasUserId()) {
            chosenEdgeIds.put(row.id(), row.number());
        } else {
            generatedEdgeIds.set(row.number() - lastOldEdge);
        }
    }

    @Override
    public Catalog catalog() {
        return base.catalog();
    }

    @Override
    public boolean hasId(Kind kind, Object id) {
        boolean generated = kind == Kind.EDGE
                && id instanceof Long number
                && number > lastOldEdge
                && number - lastOldEdge < generatedEdgeIds.capacity()
                && generatedEdgeIds.get(number - lastOldEdge);
        return generated || idsOf(kind).get(id) != 0 || oldWithId(kind, id) != null;
    }

    @Override
    public boolean isChosenId(Kind kind, long newNumber) {
        return idsOf(kind).get(newNumber) != 0 || stored.isChosenId(kind, newNumber);
    }

    private IdMap idsOf(Kind kind) {
        return kind == Kind.VERTEX ? vertices : chosenEdgeIds;
    }

    /** The store has no element with a new number, and is not asked for one. */
    private @Nullable ElementRow oldWithId(Kind kind, Object id) {
        boolean absent = id instanceof Long number
                && number > (kind == Kind.VERTEX ? lastOldVertex : lastOldEdge)
                && !stored.isChosenId(kind, number);
        return absent ? null : Elements.byId(base, kind, id);
    }

    @Override
    public boolean hasOtherEdge(EdgeRow edge, Direction sharedEnds) {
        long out = sharedEnds == Direction.IN ? 0 : edge.out();
        long in = sharedEnds == Direction.OUT ? 0 : edge.in();
        byte[] place =
                new ByteWriter(32).varint(edge.label()).varint(out).varint(in).toBytes();
        claims.add(new Claim(edgePlaces, place, Fields.EMPTY));
        return edgePlaces.first(place) != null
                || (Math.max(out, in) <= lastOldVertex && stored.hasOtherEdge(edge, sharedEnds));
    }

    @Override
    public Object idOfEnd(EdgeRow edge, Direction end) {
        return requireNonNull(end == Direction.OUT ? outId : inId);
    }

    @Override
    public Rows withTerm(IndexDef index, byte[] term) {
        byte[] key =
                new ByteWriter(term.length + 10).varint(index.id()).put(term).toBytes();
        claims.add(new Claim(uniqueTerms, key, extract(requireNonNull(checked), index)));
        Rows added = Rows.of(Iterators.transform(uniqueTerms.all(key).iterator(), value -> rowOf(index, value)));
        return Rows.concat(Iterators.forArray(stored.withTerm(index, term), added));
    }

    /** As much of an element as a unique index compares, and as a message needs to name it. */
    private static byte[] extract(ElementRow row, IndexDef index) {
        ByteWriter out = new ByteWriter(64).varint(row.number());
        Fields.copy(
                row.bytes(),
                row.start(),
                row.end(),
                key -> key == Fields.USER_ID || index.keys().contains(key),
                out);
        return out.toBytes();
    }

    private static ElementRow rowOf(IndexDef index, byte[] extract) {
        ByteReader in = new ByteReader(extract);
        long number = in.varint();
        byte[] fields = Arrays.copyOfRange(extract, in.position(), extract.length);
        return index.kind() == Kind.VERTEX
                ? VertexRow.of(number, index.label(), fields)
                : EdgeRow.of(number, index.label(), 0, 0, fields);
    }

    private static long pack(ElementRow vertex) {
        return (vertex.number() << LABEL_BITS) | vertex.label();
    }
}

package dev.cardea.bulk;

import com.google.common.collect.Iterables;
import dev.cardea.CardeaException;
import dev.cardea.CardeaGraph;
import dev.cardea.bulk.BulkLoad.PropertyWrite;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.Cardinality;
import dev.cardea.schema.Multiplicity;
import dev.cardea.schema.PropertyKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;

/** Random calls that add elements, many of which a schema refuses, to make on a load and on a transaction. */
final class Calls {
    private static final String[] EDGE_LABELS = {"MULTI", "MULTI", "plain", "SIMPLE", "ONE2ONE", "ONE2MANY", "MANY2ONE"
    };
    private static final List<VertexProperty.Cardinality> CARDINALITIES = List.of(VertexProperty.Cardinality.values());

    private final Random random;
    private final int ids;

    interface Call {
        void on(BulkLoad load);

        void on(Graph graph);
    }

    record AddVertex(List<Object> keyValues, List<PropertyWrite> further) implements Call {
        @Override
        public void on(BulkLoad load) {
            load.addVertex(keyValues.toArray(), further);
        }

        @Override
        public void on(Graph graph) {
            Vertex vertex = graph.addVertex(keyValues.toArray());
            try {
                further.forEach(
                        write -> vertex.property(write.cardinality(), write.key(), write.value(), write.meta()));
            } catch (RuntimeException e) {
                vertex.remove();
                throw e;
            }
        }
    }

    record AddEdge(String label, Object out, Object in, List<Object> keyValues, boolean createsEnds) implements Call {
        @Override
        public void on(BulkLoad load) {
            load.addEdge(label, out, in, keyValues.toArray(), createsEnds);
        }

        @Override
        public void on(Graph graph) {
            List<Vertex> created = new ArrayList<>();
            try {
                end(graph, out, created).addEdge(label, end(graph, in, created), keyValues.toArray());
            } catch (RuntimeException e) {
                created.forEach(Vertex::remove);
                throw e;
            }
        }

        private Vertex end(Graph graph, Object id, List<Vertex> created) {
            Iterator<Vertex> found = graph.vertices(id, id.toString());
            if (found.hasNext()) {
                return found.next();
            }
            if (!createsEnds) {
                throw new CardeaException("There is no vertex " + id);
            }
            created.add(graph.addVertex(T.id, id));
            return Iterables.getLast(created);
        }
    }

    /** @param ids how many ids of each type there are to draw from */
    Calls(long seed, int ids) {
        random = new Random(seed);
        this.ids = ids;
    }

    static void declareSchema(CardeaGraph graph) {
        try (CardeaManagement schema = graph.openManagement()) {
            for (Multiplicity multiplicity : Multiplicity.values()) {
                schema.makeEdgeLabel(multiplicity.name())
                        .multiplicity(multiplicity)
                        .make();
            }
            PropertyKey age =
                    schema.makePropertyKey("age").dataType(Integer.class).make();
            PropertyKey code = schema.makePropertyKey("code")
                    .dataType(String.class)
                    .cardinality(Cardinality.LIST)
                    .make();
            PropertyKey rank =
                    schema.makePropertyKey("rank").dataType(Long.class).make();
            PropertyKey tag = schema.getOrCreatePropertyKey("tag");
            schema.buildIndex("byCode", Vertex.class).addKey(code).unique().buildCompositeIndex();
            schema.buildIndex("byTagAndAge", Vertex.class)
                    .addKey(tag)
                    .addKey(age)
                    .buildCompositeIndex();
            schema.buildIndex("byRankAndAge", Edge.class)
                    .addKey(rank)
                    .addKey(age)
                    .unique()
                    .buildCompositeIndex();
            schema.buildEdgeIndex(schema.getEdgeLabel("MULTI"), "ranked", Direction.BOTH, rank);
            schema.commit();
        }
    }

    /** What each call says: nothing, or why it was refused. */
    static List<String> outcomes(List<Call> calls, Consumer<Call> target) {
        List<String> outcomes = new ArrayList<>();
        for (Call call : calls) {
            try {
                target.accept(call);
                outcomes.add("");
            } catch (CardeaException | IllegalArgumentException e) {
                outcomes.add(e.getMessage());
            }
        }
        return outcomes;
    }

    /** Vertices come early and edges late, but the two mix. */
    List<Call> next(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> random.nextInt(10) < (i < count / 4 ? 9 : 1) ? vertex() : edge())
                .toList();
    }

    private Call vertex() {
        List<Object> keyValues = new ArrayList<>(List.of(T.label, "label" + random.nextInt(3)));
        maybe(keyValues, 80, T.id, this::id);
        maybe(keyValues, 70, "age", this::age);
        List<PropertyWrite> further = new ArrayList<>();
        if (random.nextInt(4) > 0) {
            maybe(keyValues, 50, "code", this::code);
            maybe(keyValues, 20, "code", this::code);
            maybe(keyValues, 1, "text", () -> "x".repeat(random.nextInt(100_000)));
        } else {
            for (int i = random.nextInt(4); i > 0; i--) {
                VertexProperty.Cardinality cardinality = CARDINALITIES.get(random.nextInt(3));
                further.add(new PropertyWrite(cardinality, "tag", random.nextInt(3), new Object[] {"age", age()}));
            }
        }
        return new AddVertex(keyValues, further);
    }

    private Call edge() {
        List<Object> keyValues = new ArrayList<>();
        maybe(keyValues, 30, T.id, this::id);
        maybe(keyValues, 50, "rank", () -> random.nextInt(ids));
        maybe(keyValues, 30, "age", this::age);
        maybe(keyValues, 2, "text", () -> "y".repeat(random.nextInt(8000)));
        return new AddEdge(
                EDGE_LABELS[random.nextInt(EDGE_LABELS.length)], end(), end(), keyValues, random.nextBoolean());
    }

    private void maybe(List<Object> keyValues, int percent, Object key, Supplier<Object> value) {
        if (random.nextInt(100) < percent) {
            Collections.addAll(keyValues, key, value.get());
        }
    }

    private Object age() {
        return random.nextInt(30) == 0 ? "old" : random.nextInt(4);
    }

    /** Long ones share a term. */
    private Object code() {
        return (random.nextInt(20) == 0 ? "c".repeat(500) : "c") + random.nextInt(ids);
    }

    /** A few vertices get so many edges that those fill several blocks. */
    private Object end() {
        return random.nextInt(3) == 0 ? (Object) (long) random.nextInt(3) : id();
    }

    private Object id() {
        int number = random.nextInt(ids);
        return switch (random.nextInt(8)) {
            case 0 -> "v" + number;
            case 1 -> String.valueOf(number);
            case 2 -> new UUID(1, number);
            case 3 -> -number;
            default -> (long) number;
        };
    }
}

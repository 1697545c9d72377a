package dev.cardea.faults;

import static dev.cardea.faults.Model.IN;
import static dev.cardea.faults.Model.LABEL;
import static dev.cardea.faults.Model.OUT;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.CardeaGraph;
import dev.cardea.SchemaViolationException;
import dev.cardea.attribute.Text;
import dev.cardea.schema.Multiplicity;
import dev.cardea.schema.PropertyKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Random reads and writes in one transaction, each recorded together with its meaning on a {@link Model}. */
final class Operations {
    static final String CLOCK = "clock";
    static final List<String> WORDS = List.of("anchor", "buoy", "cargo", "dock", "ebb");

    private static final List<String> HUBS = List.of("hub0", "hub1");
    private static final int ITEMS = 30;
    private static final int WEIGHTS = 12;

    /** A block holds at most 128. */
    private static final int HUB_EDGES = 300;

    private final GraphTraversalSource g;
    private final Attempt attempt;
    private final SplittableRandom random;
    private final Supplier<String> names;
    private List<String> items;
    private boolean wrote;

    /** @param names gives names that nothing has had */
    Operations(GraphTraversalSource g, Attempt attempt, SplittableRandom random, Supplier<String> names) {
        this.g = g;
        this.attempt = attempt;
        this.random = random;
        this.names = names;
    }

    static void declare(CardeaGraph graph) {
        Graphs.change(graph, schema -> {
            PropertyKey weight =
                    schema.makePropertyKey("weight").dataType(Integer.class).make();
            schema.makePropertyKey("size").dataType(Integer.class).make();
            schema.makePropertyKey("note").dataType(String.class).make();
            schema.makeEdgeLabel("owner").multiplicity(Multiplicity.MANY2ONE).make();
            schema.buildEdgeIndex(schema.makeEdgeLabel("link").make(), "links", Direction.BOTH, weight);
            Graphs.index(schema, "byName", Vertex.class, "name").buildCompositeIndex();
            Graphs.index(schema, "bySize", Vertex.class, "size").buildCompositeIndex();
            Graphs.index(schema, "byCode", Vertex.class, "code").unique().buildCompositeIndex();
            Graphs.index(schema, "notes", Vertex.class, "note").buildMixedIndex("search");
            Graphs.index(schema, "edgeNotes", Edge.class, "note").buildMixedIndex("search");
        });
        Graphs.write(
                graph,
                g -> g.addV(CLOCK).property(T.id, CLOCK).property("name", CLOCK).iterate());
    }

    void readClock() {
        int[] clock = new int[attempt.acknowledged.length];
        Vertex shared = g.V(CLOCK).next();
        Arrays.setAll(
                clock, client -> shared.<Integer>property("client" + client).orElse(0));
        attempt.clock = clock;
    }

    /** Returns false if there is nothing to commit. */
    boolean advanceClock() {
        if (wrote) {
            g.V(CLOCK).next().property("client" + attempt.client, attempt.clock[attempt.client] + 1);
        }
        return wrote;
    }

    void populate() {
        HUBS.forEach(hub -> addVertex(hub, "hub"));
        IntStream.range(0, ITEMS).forEach(i -> addVertex(names.get(), "item"));
        listItems();
        HUBS.forEach(hub -> addLinks(hub, HUB_EDGES));
    }

    void readEverything() {
        Map<String, Map<String, Object>> all = new HashMap<>();
        for (Element element : Iterables.<Element>concat(g.V().toList(), g.E().toList())) {
            Map<String, Object> cells = new HashMap<>(Map.of(LABEL, element.label()));
            Stream.of("size", "code", "note", "colour", "weight")
                    .forEach(key -> element.property(key).ifPresent(value -> cells.put(key, value)));
            if (element instanceof Edge edge) {
                cells.putAll(Map.of(
                        OUT, edge.outVertex().value("name"), IN, edge.inVertex().value("name")));
            }
            all.put(element.value("name"), cells);
        }
        note("everything", all, Model::elements);
    }

    void step(boolean mayWrite) {
        if (items == null || items.isEmpty()) {
            listItems();
        } else if (mayWrite && random.nextBoolean()) {
            write(pick(items), pick(HUBS), random.nextInt(WEIGHTS));
        } else {
            read(pick(items), pick(HUBS), random.nextInt(WEIGHTS));
        }
        if (items.isEmpty() && mayWrite) {
            addVertex(names.get(), "item");
        }
    }

    private void read(String item, String hub, int number) {
        String word = pick(WORDS);
        switch (random.nextInt(13)) {
            case 0 -> listItems();
            case 1 ->
                note(
                        "the size of an item",
                        vertex(item).values("size").toList(),
                        model -> Stream.ofNullable(model.get(item, "size")).toList());
            case 2 ->
                names(
                        "a range of sizes",
                        g.V().has("size", P.between(number, number + 3)),
                        model -> model.where(cells ->
                                cells.get("size") instanceof Integer size && size >= number && size < number + 3));
            case 3 ->
                note(
                        "the least sizes",
                        g.V().order().by("size").limit(5).values("size").toList(),
                        model -> model.elements().values().stream()
                                .map(cells -> cells.get("size"))
                                .filter(Objects::nonNull)
                                .sorted()
                                .limit(5)
                                .toList());
            case 4 ->
                names(
                        "a search of vertices",
                        g.V().has("note", Text.textContains(word)),
                        model -> model.where(cells -> !cells.containsKey(OUT) && mentions(cells, word)));
            case 5 ->
                names(
                        "a search of edges",
                        g.E().has("note", Text.textContains(word)),
                        model -> model.where(cells -> cells.containsKey(OUT) && mentions(cells, word)));
            case 6 ->
                note(
                        "the counts",
                        List.of(
                                g.V().hasLabel("item").count().next(),
                                g.E().hasLabel("link").count().next()),
                        model -> List.of(count(model, LABEL, "item"), count(model, LABEL, "link")));
            case 7 -> names("a hub's edges", vertex(hub).outE(), model -> model.where(OUT, hub));
            case 8 -> note("a hub's degree", vertex(hub).outE().count().next(), model -> count(model, OUT, hub));
            case 9 -> linksOf(hub, number);
            case 10 -> names("an item's incoming edges", vertex(item).inE(), model -> model.where(IN, item));
            case 11 -> names("the edges of a label", g.E().hasLabel("owner"), model -> model.where(LABEL, "owner"));
            default -> names("a colour", g.V().has("colour", word), model -> model.where("colour", word));
        }
    }

    private void write(String item, String hub, int number) {
        wrote = true;
        switch (random.nextInt(12)) {
            case 0, 1 -> {
                if (items.size() <= ITEMS) {
                    addVertex(names.get(), "item");
                } else {
                    removeVertex(item);
                }
            }
            case 2 -> put(vertex(item).next(), item, "size", number);
            case 3 -> put(vertex(item).next(), item, "note", pick(WORDS) + " " + pick(WORDS));
            case 4 -> put(vertex(item).next(), item, "colour", pick(WORDS));
            case 5 -> put(vertex(item).next(), item, pick(List.of("size", "note", "code")), null);
            case 6 -> takeCode(item, number);
            case 7 -> addOwner(item, pick(items));
            case 8 -> addLinks(hub, vertex(hub).outE().count().next() < HUB_EDGES ? 1 + random.nextInt(40) : 1);
            case 9 -> {
                List<String> doomed = linksOf(hub, number);
                vertex(hub).outE("link").has("weight", number).drop().iterate();
                did("a removal of edges", model -> doomed.forEach(model::remove));
            }
            default -> changeLink(hub, number);
        }
    }

    private void listItems() {
        items = new ArrayList<>(names("all items", g.V().hasLabel("item"), model -> model.where(LABEL, "item")));
    }

    @CanIgnoreReturnValue
    private List<String> linksOf(String hub, int weight) {
        return names(
                "a hub's edges of one weight",
                vertex(hub).outE("link").has("weight", weight),
                model -> model.where(cells ->
                        hub.equals(cells.get(OUT)) && cells.get("weight").equals(weight)));
    }

    private void addVertex(String name, String label) {
        wrote = true;
        Vertex vertex = g.getGraph().addVertex(withIdOrNot(name, T.label, label));
        did("a new vertex", model -> model.put(name, LABEL, label));
        put(vertex, name, "size", random.nextInt(WEIGHTS));
    }

    private void removeVertex(String item) {
        vertex(item).drop().iterate();
        items.remove(item);
        did("a removal of a vertex", model -> {
            model.where(cells -> item.equals(cells.get(OUT)) || item.equals(cells.get(IN)))
                    .forEach(model::remove);
            model.remove(item);
        });
    }

    private void addLinks(String hub, int count) {
        Vertex out = vertex(hub).next();
        for (int i = 0; i < count; i++) {
            String name = names.get();
            String item = pick(items);
            int weight = random.nextInt(WEIGHTS);
            out.addEdge("link", vertex(item).next(), withIdOrNot(name, "weight", weight));
            did("a new edge", model -> {
                addEdge(model, name, "link", hub, item);
                model.put(name, "weight", weight);
            });
        }
    }

    private void changeLink(String hub, int weight) {
        List<String> links = linksOf(hub, weight);
        if (!links.isEmpty()) {
            String name = links.get(0);
            Edge edge = g.E(vertex(hub).outE().has("name", name).id().next()).next();
            boolean reweigh = random.nextBoolean();
            put(edge, name, reweigh ? "weight" : "note", reweigh ? (Object) random.nextInt(WEIGHTS) : pick(WORDS));
        }
    }

    private void takeCode(String item, int code) {
        note("a unique value", succeeds(() -> vertex(item).next().property("code", code)), model -> {
            boolean free = model.where("code", code).stream().allMatch(item::equals);
            if (free) {
                model.put(item, "code", code);
            }
            return free;
        });
    }

    private void addOwner(String item, String owner) {
        String name = names.get();
        note(
                "an only edge",
                succeeds(
                        () -> vertex(item).next().addEdge("owner", vertex(owner).next(), "name", name)),
                model -> {
                    boolean free = model.where(OUT, item).isEmpty();
                    if (free) {
                        addEdge(model, name, "owner", item, owner);
                    }
                    return free;
                });
    }

    private static void addEdge(Model model, String name, String label, String out, String in) {
        Map.of(LABEL, label, OUT, out, IN, in).forEach((key, value) -> model.put(name, key, value));
    }

    private void put(Element element, String name, String key, Object value) {
        if (value == null) {
            element.property(key).remove();
        } else {
            element.property(key, value);
        }
        did("a write", model -> model.put(name, key, value));
    }

    private Object[] withIdOrNot(String name, Object key, Object value) {
        return random.nextBoolean()
                ? new Object[] {"name", name, key, value}
                : new Object[] {T.id, name, "name", name, key, value};
    }

    private GraphTraversal<Vertex, Vertex> vertex(String name) {
        return g.V().has("name", name);
    }

    @CanIgnoreReturnValue
    private List<String> names(
            String what, GraphTraversal<?, ? extends Element> elements, Function<Model, Object> onModel) {
        List<String> found = elements.<String>values("name").toList();
        Collections.sort(found);
        note(what, found, onModel);
        return found;
    }

    private void did(String what, Consumer<Model> onModel) {
        note(what, true, model -> {
            onModel.accept(model);
            return true;
        });
    }

    private void note(String what, Object observed, Function<Model, Object> onModel) {
        attempt.steps.add(new Attempt.Step(what, observed, onModel));
    }

    private static boolean succeeds(Runnable write) {
        try {
            write.run();
            return true;
        } catch (SchemaViolationException refused) {
            return false;
        }
    }

    private static boolean mentions(Map<String, Object> cells, String word) {
        return cells.get("note") instanceof String note && note.contains(word);
    }

    private static long count(Model model, String key, String value) {
        return model.elements().values().stream()
                .filter(cells -> value.equals(cells.get(key)))
                .count();
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

package dev.cardea.differential;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.Cardinality;
import dev.cardea.schema.Mapping;
import dev.cardea.schema.Parameter;
import dev.cardea.schema.PropertyKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;

/** A Cardea graph and a plain model that have been through the same events. */
final class World implements AutoCloseable {
    final CardeaGraph cardea;
    final TinkerGraph model = TinkerGraph.open();
    final List<Object> vertexIds = new ArrayList<>();
    final List<Object> edgeIds = new ArrayList<>();

    /** Something that happens to both graphs. It does the same each time, as far as its elements are there. */
    record Event(Kind kind, long seed) {
        enum Kind {
            DECLARE,
            INDEX,
            INDEX_NUMBER_AND_TEXT,
            INDEX_FOR_SEARCH,
            ADD_VERTEX,
            ADD_EDGE,
            ADD_HUB_EDGE,
            CHANGE,
            REMOVE,
            COMMIT,
            LET_SEARCH_CATCH_UP
        }
    }

    /** What happened, in words. */
    final List<String> log = new ArrayList<>();

    World(Configuration settings, List<Event> events) {
        cardea = CardeaFactory.open(settings);
        events.forEach(event -> apply(event.kind(), new Draw(event.seed())));
    }

    /** A large one has runs of several blocks, and a vertex with enough edges for a vertex-centric index. */
    static List<Event> draw(Draw draw, boolean large) {
        List<Event.Kind> kinds = new ArrayList<>(Collections.nCopies(draw.below(10), Event.Kind.DECLARE));
        kinds.addAll(Collections.nCopies(draw.below(6), Event.Kind.INDEX));
        kinds.addAll(Collections.nCopies(large ? 1200 : 4 + draw.below(25), Event.Kind.ADD_VERTEX));
        kinds.addAll(Collections.nCopies(large ? 400 : draw.below(60), Event.Kind.ADD_EDGE));
        kinds.addAll(Collections.nCopies(large ? 320 : 0, Event.Kind.ADD_HUB_EDGE));
        List<Event.Kind> later = List.of(
                Event.Kind.ADD_VERTEX,
                Event.Kind.ADD_EDGE,
                Event.Kind.ADD_EDGE,
                Event.Kind.CHANGE,
                Event.Kind.CHANGE,
                Event.Kind.CHANGE,
                Event.Kind.REMOVE);
        for (int round = 0; round < 3; round++) {
            if (round == 0 || !draw.oneIn(3)) {
                kinds.add(Event.Kind.COMMIT);
                kinds.addAll(Collections.nCopies(draw.below(round == 0 ? 8 : 2), Event.Kind.INDEX));
                kinds.addAll(Collections.nCopies(round == 0 ? draw.below(2) : 0, Event.Kind.INDEX_NUMBER_AND_TEXT));
                kinds.addAll(Collections.nCopies(round == 0 ? draw.below(2) : 0, Event.Kind.INDEX_FOR_SEARCH));
                kinds.addAll(Collections.nCopies(draw.below(2), Event.Kind.LET_SEARCH_CATCH_UP));
            }
            for (int i = draw.oneIn(3) ? 0 : draw.below(large ? 150 : 15); i > 0; i--) {
                kinds.add(draw.of(later));
            }
        }
        kinds.addAll(Collections.nCopies(draw.below(2), Event.Kind.COMMIT));
        return kinds.stream().map(kind -> new Event(kind, draw.seed())).toList();
    }

    private void apply(Event.Kind kind, Draw draw) {
        switch (kind) {
            case DECLARE -> manage(management -> declare(management, draw));
            case INDEX ->
                manage(management -> index(
                        management,
                        draw,
                        draw.below(8),
                        Stream.generate(draw::key)
                                .limit(draw.oneIn(2) ? 1 : 2 + draw.below(2))
                                .distinct()
                                .toList()));
            case INDEX_NUMBER_AND_TEXT ->
                manage(management -> Stream.of(Draw.Key.NUMBER, Draw.Key.TEXT)
                        .forEach(key -> index(management, draw, 3, List.of(key))));
            case INDEX_FOR_SEARCH -> manage(management -> index(management, draw, 0, List.of(Draw.Key.values())));
            case ADD_VERTEX -> addVertex(draw);
            case ADD_EDGE, ADD_HUB_EDGE -> addEdge(draw, kind == Event.Kind.ADD_HUB_EDGE);
            case CHANGE -> onSomeElement(draw, (own, plain) -> write(draw, own, plain, draw.key(), draw.oneIn(4)));
            case REMOVE ->
                onSomeElement(draw, (own, plain) -> {
                    log.add("remove " + plain);
                    own.remove();
                    plain.remove();
                });
            case COMMIT -> {
                log.add("commit");
                cardea.tx().commit();
            }
            case LET_SEARCH_CATCH_UP -> TestGraphs.awaitSearch(cardea);
        }
    }

    private void manage(Consumer<CardeaManagement> change) {
        cardea.tx().commit();
        CardeaManagement management = cardea.openManagement();
        change.accept(management);
        management.commit();
    }

    private void declare(CardeaManagement management, Draw draw) {
        Draw.Key key = draw.key();
        if (!management.containsPropertyKey(key.key())) {
            log.add("declare " + key);
            management
                    .makePropertyKey(key.key())
                    .dataType(key.type)
                    .cardinality(key.cardinality)
                    .make();
        }
    }

    /** @param shape below 2 mixed, 2 vertex-centric, and otherwise composite */
    private void index(CardeaManagement management, Draw draw, int shape, List<Draw.Key> keys) {
        String name = "index" + log.size();

        if (shape == 2) {
            PropertyKey[] sorted = keys.stream()
                    .map(key -> management.getOrCreatePropertyKey(key.key()))
                    .toArray(PropertyKey[]::new);
            Direction direction = draw.direction();
            log.add(name + " of tows " + direction + " by " + keys);
            management.buildEdgeIndex(management.getOrCreateEdgeLabel("tows"), name, direction, draw.order(), sorted);
            return;
        }
        boolean onEdges = draw.oneIn(4);
        String label = draw.oneIn(5) ? draw.of(onEdges ? Draw.EDGE_LABELS : Draw.VERTEX_LABELS) : null;
        Mapping mapping = draw.of(List.of(Mapping.TEXT, Mapping.STRING, Mapping.TEXTSTRING));
        log.add(name + (shape < 2 ? " mixed " + mapping : " composite") + (onEdges ? " of edges " : " of vertices ")
                + label + " by " + keys);
        CardeaManagement.IndexBuilder builder = management.buildIndex(name, onEdges ? Edge.class : Vertex.class);
        for (Draw.Key key : keys) {
            boolean mapped = shape < 2 && (key.type == String.class || key.type == Object.class);
            builder.addKey(
                    management.getOrCreatePropertyKey(key.key()),
                    mapped ? new Parameter<?>[] {mapping.asParameter()} : new Parameter<?>[0]);
        }
        if (label != null) {
            builder.indexOnly(
                    onEdges ? management.getOrCreateEdgeLabel(label) : management.getOrCreateVertexLabel(label));
        }
        if (shape < 2) {
            builder.buildMixedIndex("search");
        } else {
            builder.buildCompositeIndex();
        }
    }

    private void addVertex(Draw draw) {
        String label = draw.of(Draw.VERTEX_LABELS);
        Object id = chosenId(draw, vertexIds);
        Vertex own = id == null ? cardea.addVertex(label) : cardea.addVertex(T.label, label, T.id, id);
        vertexIds.add(own.id());
        fill(draw, own, model.addVertex(T.label, label, T.id, own.id()));
    }

    private void addEdge(Draw draw, boolean atHub) {
        if (vertexIds.isEmpty()) {
            return;
        }
        List<Object> ends = Arrays.asList(atHub ? vertexIds.get(0) : draw.of(vertexIds), draw.of(vertexIds));
        Collections.rotate(ends, draw.below(2));
        if (ends.stream().allMatch(end -> model.vertices(end).hasNext())) {
            String label = atHub ? "tows" : draw.of(Draw.EDGE_LABELS);
            Object id = chosenId(draw, edgeIds);
            Edge own = cardea.vertices(ends.get(0))
                    .next()
                    .addEdge(
                            label,
                            cardea.vertices(ends.get(1)).next(),
                            id == null ? new Object[0] : new Object[] {T.id, id});
            edgeIds.add(own.id());
            fill(
                    draw,
                    own,
                    model.vertices(ends.get(0))
                            .next()
                            .addEdge(label, model.vertices(ends.get(1)).next(), T.id, own.id()));
        }
    }

    /** Half the worlds have ids of users' own. */
    private Object chosenId(Draw draw, List<Object> taken) {
        boolean chooses =
                vertexIds.isEmpty() ? draw.oneIn(2) : !vertexIds.get(0).equals(1L) && draw.oneIn(3);
        Object id = draw.of(List.<Object>of("id" + taken.size(), taken.size() + 3L, new UUID(7, taken.size())));
        return chooses && !taken.contains(id) ? id : null;
    }

    private void fill(Draw draw, Element own, Element plain) {
        log.add("add " + plain.label() + " " + plain);
        for (Draw.Key key : Draw.Key.values()) {
            for (int i = draw.oneIn(4) ? 0 : key.cardinality == Cardinality.SINGLE ? 1 : draw.below(4); i > 0; i--) {
                write(draw, own, plain, key, false);
            }
        }
    }

    private void write(Draw draw, Element own, Element plain, Draw.Key key, boolean remove) {
        Object value = remove ? null : draw.of(key.values);
        log.add("  " + plain + "." + key + " = " + Answers.text(value));
        for (Element element : List.of(own, plain)) {
            if (remove) {
                element.properties(key.key()).forEachRemaining(Property::remove);
            } else if (element instanceof Vertex vertex) {
                vertex.property(
                        VertexProperty.Cardinality.valueOf(
                                key.cardinality.name().toLowerCase(Locale.ROOT)),
                        key.key(),
                        value);
            } else {
                element.property(key.key(), value);
            }
        }
    }

    private void onSomeElement(Draw draw, BiConsumer<Element, Element> action) {
        boolean vertex = draw.oneIn(2);
        List<Object> ids = vertex ? vertexIds : edgeIds;
        Object id = ids.isEmpty() ? "none" : draw.of(ids);
        Iterator<? extends Element> plain = vertex ? model.vertices(id) : model.edges(id);
        if (plain.hasNext()) {
            action.accept((vertex ? cardea.vertices(id) : cardea.edges(id)).next(), plain.next());
        }
    }

    @Override
    public void close() {
        cardea.close();
        model.close();
    }
}

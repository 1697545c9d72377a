package dev.cardea.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Hops from many starts toward the same few vertices, whose edges are then read from the far side. */
class BacklinksTest {
    private static final int PORTS = 60;

    private final CardeaGraph graph = CardeaFactory.open("inmemory");
    private final List<Vertex> ports = new ArrayList<>();

    private interface Question extends Function<GraphTraversalSource, Traversal<?, ?>> {}

    /** Each port has no, one or two lanes to the first, and every fourth has a tow to the second. */
    @BeforeEach
    void load() {
        for (long i = 0; i < PORTS; i++) {
            ports.add(graph.addVertex(T.id, "p" + i));
        }
        for (int i = 0; i < PORTS; i++) {
            ports.get(0).addEdge("lane", ports.get(i), "miles", i);
            for (int lane = 0; lane < i % 3; lane++) {
                ports.get(i).addEdge("lane", ports.get(0), "miles", i + lane);
            }
            if (i % 4 == 0) {
                ports.get(i).addEdge("tow", ports.get(1));
            }
        }
        graph.tx().commit();
    }

    @AfterEach
    void close() {
        graph.close();
    }

    static Stream<Question> questions() {
        return Stream.of(
                g -> g.V().out().hasId("p0"),
                g -> g.V().both("lane").hasId("p0"),
                g -> g.V().in("tow", "lane").hasId("p0", "p4"),
                g -> g.V().out().hasId("p0", "p1"),
                g -> g.V().outE().has("miles", P.gt(30)).inV().hasId("p0"),
                g -> g.V().outE().where(__.inV().hasId("p0")).values("miles"),
                g -> g.V().bothE().as("e").otherV().hasId("p0").select("e"),
                g -> g.V().where(__.out("tow").hasId("p1")),
                g -> g.V("p2", "p4")
                        .repeat(__.out().simplePath())
                        .until(__.hasId("p1"))
                        .path(),
                g -> g.V("p5")
                        .repeat(__.bothE().otherV().simplePath())
                        .until(__.hasId("p8"))
                        .path(),
                g -> g.V().as("a").both().both().out().where(P.eq("a")).groupCount());
    }

    @ParameterizedTest
    @MethodSource("questions")
    void answersAsWithoutOptimisation(Question question) {
        List<Object> expected =
                List.copyOf(question.apply(TestGraphs.unoptimised(graph)).toList());
        assertThat(List.<Object>copyOf(question.apply(graph.traversal()).toList()))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void seesWhatIsWrittenBetweenTwoResults() {
        Iterator<Vertex> towing = graph.traversal().V().where(__.out("tow").hasId("p1"));
        List<Vertex> found = new ArrayList<>();
        while (towing.hasNext()) {
            found.add(towing.next());
            if (found.size() == 12) {
                ports.get(52).edges(Direction.OUT, "tow").forEachRemaining(Edge::remove);
                ports.get(57).addEdge("tow", ports.get(1));
            }
        }
        assertThat(found.subList(12, found.size())).containsExactly(ports.get(48), ports.get(56), ports.get(57));
    }
}

package dev.cardea;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;

class SmokeTest {
    @Test
    void answersWhatWasCommitted() {
        try (CardeaGraph graph = CardeaFactory.open("inmemory")) {
            GraphTraversalSource g = graph.traversal();
            Vertex saturn = g.addV("titan")
                    .property("name", "saturn")
                    .property("age", 10000)
                    .next();
            g.addV("god")
                    .property("name", "jupiter")
                    .property("age", 5000)
                    .addE("father")
                    .to(saturn)
                    .iterate();
            g.tx().commit();

            assertThat(g.V().has("name", "saturn").in("father").values("name").toList())
                    .containsExactly("jupiter");
            assertThat(g.V().order().by("age").limit(1).values("name").toList()).containsExactly("jupiter");
            assertThat(g.V().out().count().next()).isEqualTo(1);
            assertThat(g.E().count().next()).isEqualTo(1);
        }
    }
}

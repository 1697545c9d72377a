package dev.cardea.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.catalog.Kind;
import dev.cardea.draft.Draft;
import dev.cardea.draft.Rows;
import dev.cardea.engine.Engine;
import dev.cardea.layout.ElementRow;
import dev.cardea.query.Condition;
import dev.cardea.query.GraphCentricQuery;
import dev.cardea.query.SharedScan;
import dev.cardea.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** When one thread of a scan fails or is interrupted, the caller must not wait for the others to read the whole graph. */
class AbandonedScanTest {
    private static final int VERTICES = 30_000;

    @Test
    void aReaderStopsAtTheEndOfItsStretch() {
        try (CardeaGraph graph = CardeaFactory.open("inmemory")) {
            for (int i = 0; i < VERTICES; i++) {
                graph.addVertex();
            }
            graph.tx().commit();
            Engine engine = TestGraphs.engineOf(graph);
            try (Snapshot snapshot = engine.timeline().acquire()) {
                SharedScan scan = engine.queries()
                        .run(new Draft(snapshot), GraphCentricQuery.of(Kind.VERTEX, Condition.always()))
                        .shared();
                Rows rows = scan.rows(new Draft(snapshot));
                assertThat(rows.next()).isNotNull();

                scan.abandon();

                List<ElementRow> rest = new ArrayList<>();
                rows.forEach(rest::add);
                assertThat(rest.size()).isBetween(1, VERTICES / 10);
            }
        }
    }
}

package dev.cardea.schema;

import static dev.cardea.differential.TestGraphs.engineOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.catalog.IndexDef;
import dev.cardea.draft.Draft;
import dev.cardea.draft.Elements;
import dev.cardea.draft.IndexTerms;
import dev.cardea.draft.PostingCursor;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Posting;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Stored;
import dev.cardea.snapshot.Snapshot;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.junit.jupiter.api.AfterEach;

/** A graph in memory for each test, and short ways to change its schema. */
abstract class SchemaFixture {
    final CardeaGraph graph = CardeaFactory.open("inmemory");
    final GraphTraversalSource g = graph.traversal();

    @AfterEach
    void closeGraph() {
        graph.close();
    }

    void change(Consumer<CardeaManagement> edits) {
        change(graph, edits);
    }

    static void change(CardeaGraph graph, Consumer<CardeaManagement> edits) {
        if (graph.tx().isOpen()) {
            graph.tx().commit();
        }
        try (CardeaManagement management = graph.openManagement()) {
            edits.accept(management);
            management.commit();
        }
    }

    static CardeaManagement.IndexBuilder byKey(CardeaManagement management, Class<? extends Element> type, String key) {
        return management.buildIndex("by_" + key, type).addKey(management.getOrCreatePropertyKey(key));
    }

    static String plan(Traversal<?, ?> traversal) {
        return traversal.asAdmin().clone() instanceof GraphTraversal<?, ?> copy
                ? copy.profile().next().toString()
                : "";
    }

    /** Compares each entry of each enabled index in the store with what a scan of the elements gives. */
    static void assertIndexesEqualScan(CardeaGraph graph) {
        try (Snapshot snapshot = engineOf(graph).timeline().acquire()) {
            Draft state = new Draft(snapshot);
            for (IndexDef index : snapshot.catalog().indexes()) {
                if (index.isStored() && index.isMaintained()) {
                    assertThat(index.state()).as(index.name()).isEqualTo(new IndexDef.Enabled());
                    SortedSet<Posting> expected = new TreeSet<>(Posting.ORDER);
                    Elements.withLabel(state, index.kind(), index.label())
                            .forEach(row -> IndexTerms.of(index, row)
                                    .forEach(term -> expected.add(new Posting(term, row.number(), 0, null))));
                    PostingCursor stored = entries(state, index.id());
                    for (Posting posting : expected) {
                        if (!stored.next()
                                || !stored.block().holds(stored.index(), posting.term(), posting.first(), 0)) {
                            throw new AssertionError(
                                    index.name() + " differs from a scan at element " + posting.first());
                        }
                    }
                    assertThat(stored.next())
                            .as("%s has an entry too many", index.name())
                            .isFalse();
                }
            }
        }
    }

    static PostingCursor entries(Draft state, int index) {
        return new PostingCursor(state).open(Slots.index(index), Fields.EMPTY, Stored.TAIL, false);
    }
}

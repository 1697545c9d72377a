package dev.cardea.tinkerpop;

import com.google.common.collect.Iterables;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.junit.jupiter.api.AfterEach;

/** Gives each test an empty graph on BerkeleyDB. */
abstract class OnDisk {
    private final Scratch scratch = new Scratch();
    private final List<CardeaGraph> opened = new ArrayList<>();

    CardeaGraph graph = open("graph");
    GraphTraversalSource g = graph.traversal();

    final CardeaGraph open(String name) {
        opened.add(CardeaFactory.open(scratch.graph(name)));
        return Iterables.getLast(opened);
    }

    final void commitAndReopen() {
        graph.tx().commit();
        graph.close();
        graph = open("graph");
        g = graph.traversal();
    }

    /** Checks before the commit, after it, and from the files alone. */
    final void atEachStage(Runnable check) {
        check.run();
        graph.tx().commit();
        check.run();
        commitAndReopen();
        check.run();
    }

    @AfterEach
    final void closeGraphs() throws IOException {
        opened.forEach(CardeaGraph::close);
        scratch.close();
    }
}

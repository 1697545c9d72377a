import static org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource.traversal;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.apache.tinkerpop.gremlin.util.MessageSerializer;
import org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1;
import org.apache.tinkerpop.gremlin.util.ser.GraphSONMessageSerializerV2;
import org.apache.tinkerpop.gremlin.util.ser.GraphSONMessageSerializerV3;
import org.janusgraph.core.attribute.Geo;
import org.janusgraph.core.attribute.Geoshape;
import org.janusgraph.core.attribute.Text;

/** What a user of the Java driver 3.7.3 writes, without janusgraph-driver and with it. The argument is the port. */
public class OlderDrivers {
    private static int port;

    public static void main(String[] arguments) {
        port = Integer.parseInt(arguments[0]);
        int status = 1;
        try {
            assertThat(Cluster.class.getProtectionDomain().getCodeSource().getLocation().getPath()).contains("3.7.3");
            formats().forEach(OlderDrivers::stock);
            formats().forEach(OlderDrivers::janusGraph);
            status = 0;
        } catch (RuntimeException | Error e) {
            e.printStackTrace();
        }
        System.exit(status);
    }

    private static List<MessageSerializer<?>> formats() {
        return List.of(
                new GraphBinaryMessageSerializerV1(), new GraphSONMessageSerializerV2(), new GraphSONMessageSerializerV3());
    }

    private static Cluster connect(MessageSerializer<?> format, String path) {
        return Cluster.build("127.0.0.1").port(port).path(path).serializer(format).create();
    }

    private static void stock(MessageSerializer<?> format) {
        Cluster cluster = connect(format, "/gremlin");
        GraphTraversalSource g = traversal().withRemote(DriverRemoteConnection.using(cluster));

        g.addV("old").iterate();
        Transaction tx = g.tx();
        GraphTraversalSource inTransaction = tx.begin();
        inTransaction.addV("old").iterate();
        tx.commit();

        assertThat(g.E().hasLabel("battled").<String>values("place").toList()).allMatch(at -> at.startsWith("POINT"));
        assertThat(g.V().hasLabel("titan").store("x").by("name").<Collection<String>>cap("x").next()).containsExactly("saturn");
        assertThat(g.V().hasLabel("god").aggregate(Scope.local, "x").cap("x").unfold().count().next()).isEqualTo(3);
        assertThat(g.V().hasLabel("god").aggregate(Scope.global, "x").select("x").count(Scope.local).toList()).containsOnly(3L);

        Client session = cluster.connect(format.getClass().getSimpleName());
        session.submit("x = g.V().has('name', who).next()", Map.of("who", "saturn")).all().join();
        assertThat(session.submit("g.V(x).values('age')").one().getInt()).isEqualTo(10_000);
    }

    private static void janusGraph(MessageSerializer<?> format) {
        format.configure(Map.of("ioRegistries", List.of("org.janusgraph.graphdb.tinkerpop.JanusGraphIoRegistry")), Map.of());
        GraphTraversalSource g = traversal().withRemote(DriverRemoteConnection.using(connect(format, "/gremlin")));

        assertThat(g.E().has("reason", Text.textContains("loves")).outV().values("name").toList())
                .containsExactlyInAnyOrder("jupiter", "neptune");
        List<Edge> near = g.E().has("place", Geo.geoWithin(Geoshape.circle(37.97, 23.72, 50))).toList();
        assertThat(near).hasSize(2).allMatch(battle -> battle.value("place") instanceof Geoshape);
        assertThat(g.E(near.get(0).id()).label().next()).isEqualTo("battled");

        GraphTraversalSource typed = traversal().withRemote(DriverRemoteConnection.using(connect(format, "/janusgraph")));
        for (Geoshape shape : List.of(Geoshape.point(37.97, 23.72), Geoshape.circle(37.97, 23.72, 50))) {
            Object id = g.addV("shaped").property("at", shape).id().next();
            assertThat(typed.V(id).values("at").next()).isEqualTo(shape);
        }
    }
}

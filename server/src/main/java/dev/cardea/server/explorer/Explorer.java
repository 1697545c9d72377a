package dev.cardea.server.explorer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.cardea.server.run.Job;
import dev.cardea.server.run.Refusal;
import dev.cardea.server.run.Request;
import dev.cardea.server.wire.BoundedResponse;
import dev.cardea.structure.StandardGraph;
import dev.cardea.text.GremlinText;
import io.netty.buffer.ByteBufOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.apache.tinkerpop.shaded.jackson.databind.JsonNode;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;

/** Answers the page's requests, which are JSON posted to {@code /explorer/NAME}. */
public final class Explorer {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final int MAX_RESULTS = 1_000;
    private static final int NEIGHBOURS_AT_ONCE = 50;

    private final StandardGraph graph;

    public Explorer(StandardGraph graph) {
        this.graph = graph;
    }

    public Job job(String path, byte[] body, int maxResponseBytes) {
        return new Job() {
            @Override
            public void run(Request request, Map<String, Object> variables) {
                Map<String, ?> answer = answer(path, parse(body));
                request.hold(BoundedResponse.write(
                        "JSON",
                        request.allocator(),
                        maxResponseBytes,
                        bytes -> MAPPER.writeValue((OutputStream) new ByteBufOutputStream(bytes), answer)));
            }

            @Override
            public String query() {
                return path + " " + new String(body, UTF_8);
            }
        };
    }

    private static JsonNode parse(byte[] body) {
        try {
            return MAPPER.readTree(body);
        } catch (IOException e) {
            throw Refusal.invalid("The request is not valid JSON");
        }
    }

    private Map<String, ?> answer(String path, JsonNode question) {
        return switch (path) {
            case "/explorer/run" -> run(question.path("gremlin").asText());
            case "/explorer/explain" -> explain(question.path("gremlin").asText());
            case "/explorer/neighbours" ->
                neighbours(
                        question.path("vertex").asText(), question.path("skip").asLong());
            case "/explorer/schema" -> SchemaView.of(graph);
            default -> throw Refusal.invalid("Nothing can be posted to " + path);
        };
    }

    private Map<String, ?> run(String gremlin) {
        PlanRecorder plans = new PlanRecorder(graph, false);
        ResultTable table = new ResultTable();
        Picture picture = new Picture();
        long started = System.nanoTime();
        try (CloseableIterator<Object> results = evaluate(gremlin, plans)) {
            List<Object> shown = Lists.newArrayList(Iterators.limit(results, MAX_RESULTS));
            boolean more = results.hasNext();
            if (plans.mayWrite()) {
                // A traversal writes as it is read, and must not be committed half done.
                results.forEachRemaining(result -> {});
            }
            double millis = (System.nanoTime() - started) / 1e6;
            shown.forEach(table::add);
            shown.forEach(picture::collect);
            picture.connect();
            return Map.of(
                    "table",
                    table.toJson(),
                    "picture",
                    picture.toJson(),
                    "plans",
                    plans.toJson(),
                    "more",
                    more,
                    "millis",
                    millis,
                    "wrote",
                    graph.hasUncommittedWrites());
        }
    }

    private Map<String, ?> explain(String gremlin) {
        PlanRecorder plans = new PlanRecorder(graph, true);
        try (CloseableIterator<Object> results = evaluate(gremlin, plans)) {
            results.forEachRemaining(result -> {});
        } catch (PlanRecorder.Planned expected) {
            // The first traversal got as far as its plan, and nothing ran.
        }
        return Map.of("plans", plans.toJson());
    }

    private CloseableIterator<Object> evaluate(String gremlin, PlanRecorder plans) {
        return GremlinText.evaluateWithoutIo(gremlin, graph.traversal().withStrategies(plans), new HashMap<>());
    }

    private Map<String, ?> neighbours(String key, long skip) {
        Vertex vertex = Iterators.getNext(graph.vertices(Picture.idIn(key)), null);
        if (vertex == null) {
            throw Refusal.invalid("The vertex is no longer there");
        }
        List<Edge> edges = graph.traversal()
                .V(vertex)
                .bothE()
                .skip(Math.max(0, skip))
                .limit(NEIGHBOURS_AT_ONCE + 1)
                .toList();
        Picture picture = new Picture();
        int shown = Math.min(edges.size(), NEIGHBOURS_AT_ONCE);
        picture.collect(edges.subList(0, shown));
        return Map.of("picture", picture.toJson(), "count", shown, "more", edges.size() > shown);
    }
}

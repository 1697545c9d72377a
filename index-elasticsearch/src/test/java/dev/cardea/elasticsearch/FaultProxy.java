package dev.cardea.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;

/** Stands on a loopback port before a real server, and passes requests on until it is told to fail. */
public final class FaultProxy implements AutoCloseable {
    static {
        // Or each reply waits 40 ms between its headers and its body.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    /** What goes wrong. */
    public enum Fault {
        NONE,
        /** Connections are closed without an answer. */
        DOWN,
        /** Requests are held until the fault changes and then reach the server, perhaps long after the client gave up. */
        SLOW,
        /** Every answer is 429. */
        TOO_MANY_REQUESTS,
        /** Every answer is 503, and not JSON, as from a load balancer. */
        UNAVAILABLE,
        /** A bulk request is answered 200, but only its first item is applied and the next is reported as rejected. */
        FAILED_ITEMS,
        /** Searches and refreshes are answered 200, with a failed shard and no hits. */
        FAILED_SHARDS,
        /** Searches are answered 200, timed out and with no hits. */
        TIMED_OUT
    }

    private static final String REJECTED =
            "{\"type\":\"es_rejected_execution_exception\",\"reason\":\"the queue is full\"}";

    private final ElasticsearchServer target;
    private final HttpServer listener;
    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("fault-proxy-%d")
            .build());
    private final List<Request> requests = new ArrayList<>();
    private Fault fault = Fault.NONE;

    /** A request as it arrived. The path includes the query string, and the authorization may be null. */
    public record Request(String method, String path, String authorization, String body) {}

    public FaultProxy(ElasticsearchServer target) {
        this.target = target;
        try {
            listener = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        listener.setExecutor(threads);
        listener.createContext("/", this::handle);
        listener.start();
    }

    /** As {@code index.search.hostname} takes it. */
    public String address() {
        return "127.0.0.1:" + listener.getAddress().getPort();
    }

    /** Applies to every request from now on. */
    public synchronized void set(Fault next) {
        fault = next;
        notifyAll();
    }

    /** The requests that have arrived since the last call. */
    public synchronized List<Request> takeRequests() {
        List<Request> taken = List.copyOf(requests);
        requests.clear();
        return taken;
    }

    private synchronized Fault admit(Request request) throws InterruptedException {
        requests.add(request);
        while (fault == Fault.SLOW) {
            wait();
        }
        return fault;
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            Fault now = admit(request);
            boolean search = request.path().contains("/_search");
            if (now == Fault.TOO_MANY_REQUESTS) {
                answer(exchange, 429, "{\"error\":" + REJECTED + "}");
            } else if (now == Fault.UNAVAILABLE) {
                answer(exchange, 503, "<html>No healthy upstream</html>");
            } else if (now == Fault.FAILED_ITEMS && request.path().contains("/_bulk")) {
                forward(request, request.body().lines().limit(2).collect(Collectors.joining("\n", "", "\n")));
                answer(
                        exchange,
                        200,
                        "{\"errors\":true,\"items\":[{\"index\":{\"status\":201}},{\"index\":{\"status\":429,\"error\":"
                                + REJECTED + "}}]}");
            } else if (now == Fault.FAILED_SHARDS && (search || request.path().contains("/_refresh"))) {
                answer(exchange, 200, "{\"timed_out\":false,\"_shards\":{\"successful\":1,\"failed\":1}}");
            } else if (now == Fault.TIMED_OUT && search) {
                answer(exchange, 200, "{\"timed_out\":true,\"_shards\":{\"failed\":0}}");
            } else if (now != Fault.DOWN) {
                HttpResponse<String> reply = forward(request, request.body());
                answer(exchange, reply.statusCode(), reply.body());
            }
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private HttpResponse<String> forward(Request request, String body) {
        return target.exchange(request.method(), request.path(), body.getBytes(UTF_8));
    }

    private static void answer(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }

    @Override
    public void close() {
        listener.stop(0);
        threads.shutdownNow();
    }
}

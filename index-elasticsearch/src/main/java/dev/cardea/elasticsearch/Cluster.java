package dev.cardea.elasticsearch;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.cardea.CardeaException;
import dev.cardea.search.IndexLostException;
import dev.cardea.search.SearchUnavailableException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.http.HttpEntity;
import org.elasticsearch.client.Request;
import org.elasticsearch.client.Response;
import org.elasticsearch.client.ResponseException;
import org.elasticsearch.client.ResponseListener;
import org.elasticsearch.client.RestClient;
import org.elasticsearch.xcontent.XContentParser;
import org.jspecify.annotations.Nullable;

/** Sends requests, each once to each node at most, and turns every failure into one that the contract names. */
final class Cluster implements AutoCloseable {
    private static final int MAX_REASON_CHARS = 300;

    private final Connection connection;
    private @Nullable RestClient client;
    private boolean closed;

    /** Reads a reply, from before its first token. */
    interface Reader<T> {
        T read(XContentParser reply) throws IOException;
    }

    Cluster(Connection connection) {
        this.connection = connection;
        // Making a client takes half a second, even for plain HTTP, which neither opening nor a first request should
        // wait for.
        Thread starter = new Thread(this::prepareClient, "cardea-elasticsearch-start");
        starter.setDaemon(true);
        starter.start();
    }

    private synchronized void prepareClient() {
        if (!closed && client == null) {
            client = connection.newClient();
        }
    }

    /** @param filterPath the parts of the reply that the server is to send, beside any error */
    static Request request(String method, String path, String filterPath, @Nullable HttpEntity body) {
        Request request = new Request(method, path);
        request.addParameter("filter_path", filterPath + ",error");
        request.setEntity(body);
        return request;
    }

    /** Whether a failure of {@link #send} is the server's verdict that the request itself is wrong. */
    static boolean isBadRequest(SearchUnavailableException failure) {
        return failure.getCause() instanceof ResponseException refusal
                && refusal.getResponse().getStatusLine().getStatusCode() == 400;
    }

    Map<String, Object> send(Request request) {
        return send(request, XContentParser::map);
    }

    <T> T send(Request request, Reader<T> reader) {
        Response response;
        try {
            response = start(request).get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unavailable("was not waited for, because of an interrupt", e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof ResponseException refusal
                    ? refused(refusal)
                    : unavailable("cannot be reached: " + e.getCause(), e.getCause());
        }
        try (XContentParser reply = Json.parser(response.getEntity())) {
            return reader.read(reply);
        } catch (IOException | IllegalArgumentException e) {
            throw unavailable("gave an answer that cannot be used: " + e.getMessage(), e);
        }
    }

    /** The client's blocking call would swallow an interrupt, and count it against the node. */
    private Future<Response> start(Request request) {
        CompletableFuture<Response> outcome = new CompletableFuture<>();
        client().performRequestAsync(request, new ResponseListener() {
            @Override
            public void onSuccess(Response response) {
                outcome.complete(response);
            }

            @Override
            public void onFailure(Exception failure) {
                outcome.completeExceptionally(failure);
            }
        });
        return outcome;
    }

    /** Made again if an error has ended its threads, which it does not survive. */
    private synchronized RestClient client() {
        if (closed) {
            throw unavailable("is no longer connected", null);
        }
        if (client == null || !client.isRunning()) {
            client = connection.newClient();
        }
        return client;
    }

    private CardeaException refused(ResponseException refusal) {
        String status = "answered " + refusal.getResponse().getStatusLine().getStatusCode();
        try (XContentParser reply = Json.parser(refusal.getResponse().getEntity())) {
            return failure(status, reply.map().get("error"), refusal);
        } catch (IOException | IllegalArgumentException notJson) {
            return unavailable(status, refusal);
        }
    }

    /** @param error an error as the server reports it, of a request or of one item */
    CardeaException failure(String what, @Nullable Object error, @Nullable Throwable cause) {
        Object root =
                Json.at(error, "root_cause") instanceof List<?> causes && !causes.isEmpty() ? causes.get(0) : error;
        String text = what + ": "
                + (root instanceof Map<?, ?> details ? details.get("type") + ", " + details.get("reason") : root);
        return "index_not_found_exception".equals(Json.at(root, "type"))
                ? new IndexLostException(message(text), cause)
                : unavailable(text, cause);
    }

    SearchUnavailableException unavailable(String what, @Nullable Throwable cause) {
        return new SearchUnavailableException(message(what), cause);
    }

    private String message(String what) {
        return "Elasticsearch at " + connection + " "
                + Ascii.truncate(CharMatcher.whitespace().collapseFrom(what, ' '), MAX_REASON_CHARS, "...");
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (client != null) {
            try {
                client.close();
            } catch (IOException e) {
                throw unavailable("could not be disconnected from: " + e.getMessage(), e);
            }
        }
    }
}

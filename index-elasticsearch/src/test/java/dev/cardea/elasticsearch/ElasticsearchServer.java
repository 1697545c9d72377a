package dev.cardea.elasticsearch;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.function.Supplier;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.elasticsearch.ElasticsearchContainer;

/**
 * The real Elasticsearch that the tests of one JVM share. It is a container where a Docker engine answers and otherwise
 * a {@link LocalServer}; the system property {@code cardea.elasticsearch} forces {@code container} or {@code zip}. It
 * stops when the JVM ends, however that comes about.
 *
 * @param address as {@code index.search.hostname} takes it
 */
public record ElasticsearchServer(String address) {
    private static final Supplier<ElasticsearchServer> SHARED = Suppliers.memoize(() -> new ElasticsearchServer(
            useContainer() ? startContainer() : LocalServer.start().address()));
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** Starts it on first use. A test that configures or restarts a server starts a {@link LocalServer} instead. */
    public static ElasticsearchServer shared() {
        return SHARED.get();
    }

    private static boolean useContainer() {
        String choice = System.getProperty("cardea.elasticsearch", "auto");
        return switch (choice) {
            case "container" -> true;
            case "zip" -> false;
            case "auto" -> DockerClientFactory.instance().isDockerAvailable();
            default ->
                throw new IllegalArgumentException("cardea.elasticsearch is container, zip or auto, not " + choice);
        };
    }

    /** Testcontainers removes it once this JVM has gone. */
    private static String startContainer() {
        ElasticsearchContainer container = new ElasticsearchContainer(LocalServer.buildProperty("image"))
                .withEnv("ES_JAVA_OPTS", "-Xms512m -Xmx512m")
                .withEnv("xpack.security.enabled", "false")
                .withEnv("ingest.geoip.downloader.enabled", "false");
        container.start();
        return container.getHttpHostAddress();
    }

    /** Acts as an operator would, as in {@code send("GET", "/_cat/indices?h=index", "")}, and returns the reply's body. */
    public String send(String method, String path, String json) {
        HttpResponse<String> reply = exchange(method, path, json.getBytes(UTF_8));
        checkState(reply.statusCode() < 300, "%s %s: %s", method, path, reply.body());
        return reply.body();
    }

    /** The names of the indexes that start with a prefix. */
    public List<String> indexes(String prefix) {
        return send("GET", "/_cat/indices/" + prefix + "*?h=index&s=index", "")
                .lines()
                .map(String::strip)
                .toList();
    }

    /** Deletes the indexes whose names start with a prefix, such as a test's own {@code index-name}. */
    public void deleteIndexes(String prefix) {
        indexes(prefix).forEach(index -> send("DELETE", "/" + index, ""));
    }

    HttpResponse<String> exchange(String method, String path, byte[] body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + address + path))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        try {
            return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}

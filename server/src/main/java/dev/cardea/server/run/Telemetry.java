package dev.cardea.server.run;

import com.google.common.base.Ascii;
import dev.cardea.config.Settings;
import dev.cardea.engine.Engine;
import dev.cardea.server.options.ServerOptions;
import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What operators see: Prometheus metrics and the log of slow queries. */
public final class Telemetry {
    public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    private static final Logger SLOW = LoggerFactory.getLogger("dev.cardea.server.slow");
    private static final int MAX_LOGGED_CHARS = 1_000;
    private static final Pattern LINE_BREAKS = Pattern.compile("[\\p{Cc}\\v]+");

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final long slowNanos;
    private final Histogram durations;
    private final CounterDataPoint succeeded;
    private final CounterDataPoint failed;
    private final CounterDataPoint timedOut;

    Telemetry(Engine engine, Settings settings) {
        slowNanos = TimeUnit.MILLISECONDS.toNanos(settings.get(ServerOptions.SLOW_QUERY_TIME));
        Counter queries = Counter.builder()
                .name("cardea_queries_total")
                .help("Requests that ran, by outcome")
                .labelNames("outcome")
                .withoutExemplars()
                .register(registry);
        succeeded = queries.labelValues("success");
        failed = queries.labelValues("error");
        timedOut = queries.labelValues("timeout");
        durations = Histogram.builder()
                .name("cardea_query_duration_seconds")
                .help("How long requests ran")
                .classicOnly()
                .classicUpperBounds(0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)
                .withoutExemplars()
                .register(registry);
        counter("cardea_commits_total", "Transactions that committed writes", engine.committer()::commitCount);
        counter("cardea_conflicts_total", "Transactions that lost a race", engine.committer()::conflictCount);
        gauge("cardea_cache_bytes", "Size of the cache of decoded rows", engine.timeline()::cachedBytes);
        gauge(
                "cardea_search_lag_commits",
                "Commits that the search indexes have yet to take in",
                engine.mixedIndexes()::lag);
    }

    public void gauge(String name, String help, LongSupplier value) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .callback(gauge -> gauge.call((double) value.getAsLong()))
                .register(registry);
    }

    private void counter(String name, String help, LongSupplier value) {
        CounterWithCallback.builder()
                .name(name)
                .help(help)
                .callback(counter -> counter.call((double) value.getAsLong()))
                .register(registry);
    }

    void record(Request request, @Nullable Refusal refusal) {
        long nanos = request.elapsedNanos();
        durations.observe(nanos / 1e9);
        (refusal == null ? succeeded : refusal.code() == ResponseStatusCode.SERVER_ERROR_TIMEOUT ? timedOut : failed)
                .inc();
        if (nanos >= slowNanos) {
            SLOW.warn(
                    "Slow query: {} ms, user {}, {}: {}",
                    TimeUnit.NANOSECONDS.toMillis(nanos),
                    request.caller().name(),
                    refusal == null ? "succeeded" : "failed",
                    LINE_BREAKS
                            .matcher(Ascii.truncate(request.job().query(), MAX_LOGGED_CHARS, "..."))
                            .replaceAll(" "));
        }
    }

    /** The metrics in Prometheus's text format. */
    public byte[] scrape() {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, registry.scrape());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toByteArray();
    }
}

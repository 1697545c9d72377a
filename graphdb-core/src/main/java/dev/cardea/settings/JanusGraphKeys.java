package dev.cardea.settings;

import com.google.common.base.Splitter;
import dev.cardea.ConfigurationException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** JanusGraph's keys that Cardea does not read. {@code index.NAME.} stands for any search backend. */
public final class JanusGraphKeys {
    /**
     * A setting that cannot be ignored without changing answers or safety.
     *
     * @param value the one value that is refused, in any case; null for every value
     */
    public record Refusal(String key, @Nullable String value, String reason) {}

    public static final List<Refusal> REFUSED = List.of(
            new Refusal("attributes.custom.*", null, "custom data types are not supported"),
            new Refusal(
                    "schema.init.drop-before-startup",
                    "true",
                    "Cardea never erases a graph on opening; delete its folder"),
            new Refusal(
                    "schema.init.json.skip-elements", "true", "a schema is applied whole; take those parts out of it"),
            new Refusal(
                    "schema.init.json.skip-indices", "true", "a schema is applied whole; take those parts out of it"),
            new Refusal(
                    "storage.berkeleyje.isolation-level",
                    "SERIALIZABLE",
                    "transactions have snapshot isolation, which is weaker"),
            new Refusal("storage.berkeleyje.lock-mode", "LockMode.RMW", "reads take no locks"),
            new Refusal("storage.berkeleyje.lock-mode", "RMW", "reads take no locks"),
            new Refusal("storage.conf-file", null, "the settings in that file would not be read"),
            new Refusal("index.NAME.conf-file", null, "the settings in that file would not be read"),
            new Refusal(
                    "index.NAME.elasticsearch.create.use-external-mappings",
                    "true",
                    "answers depend on Cardea's own mappings"),
            new Refusal(
                    "index.NAME.elasticsearch.ingest-pipeline.*",
                    null,
                    "answers depend on documents arriving unchanged"),
            new Refusal(
                    "index.NAME.elasticsearch.http.auth.custom.*",
                    null,
                    "authenticator classes are not supported; use basic or api_key"));

    /** Tuning of mechanisms that Cardea does not have, and switches for what it always does. */
    public static final List<String> IGNORED = Stream.of(
                    under("", "cluster.* computer.* ids.* log.* metrics.*"),
                    under("cache.", "db-cache db-cache-clean-wait db-cache-time tx-cache-size tx-dirty-size"),
                    under(
                            "graph.",
                            "allow-custom-vid-types allow-stale-config allow-upgrade assign-timestamp replace-instance-if-exists script-eval.* set-vertex-id storage-version timestamps unique-instance-id unique-instance-id-suffix use-hostname-for-unique-instance-id"),
                    under(
                            "query.",
                            "batch batch.* batch-property-prefetch fast-property hard-max-limit ignore-unknown-index-key index-select-strategy index-select-threshold optimizer-backend-access smart-limit"),
                    under(
                            "schema.",
                            "logging init.json.await-index-status-timeout init.json.force-close-other-instances init.json.indices-activation"),
                    under(
                            "storage.",
                            "batch-loading buffer-size connection-timeout drop-on-clear hostname page-size parallel-backend-ops password port read-time setup-wait transactions username write-time"),
                    under("storage.", "cql.* hbase.* lock.* meta.* parallel-backend-executor-service.*"),
                    under("storage.berkeleyje.", "cache-mode cache-percentage shared-cache"),
                    under("tx.", "log-tx max-commit-time recovery.*"),
                    under("index.NAME.", "bkd-circle-processor.* map-name max-result-set-size solr.*"),
                    under(
                            "index.NAME.elasticsearch.",
                            "bulk-chunk-size-limit-bytes bulk-refresh client-keep-alive client-only create.allow-mapping-update create.sleep enable_index_names_cache health-request-timeout http.auth.basic.realm interface retry-error-codes retry-initial-wait retry-limit retry-max-wait retry_on_conflict setup-max-open-scroll-contexts use-all-field use-mapping-for-es7"),
                    REFUSED.stream().filter(refusal -> refusal.value() != null).map(Refusal::key))
            .flatMap(keys -> keys)
            .distinct()
            .sorted()
            .toList();

    private JanusGraphKeys() {}

    /** Whether a key is to be ignored. Throws if it must not be. */
    static boolean ignores(String key, String value) {
        String general = key.replaceFirst("^index\\.[^.]+\\.", "index.NAME.");
        for (Refusal refusal : REFUSED) {
            if (KnownOptions.matches(refusal.key(), general)
                    && (refusal.value() == null || value.strip().equalsIgnoreCase(refusal.value()))) {
                throw new ConfigurationException(key
                        + (refusal.value() == null ? " cannot be set: " : " cannot be " + value.strip() + ": ")
                        + refusal.reason());
            }
        }
        return IGNORED.stream().anyMatch(pattern -> KnownOptions.matches(pattern, general));
    }

    private static Stream<String> under(String prefix, String keys) {
        return Splitter.on(' ').splitToStream(keys).map(prefix::concat);
    }
}

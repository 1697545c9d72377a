package dev.cardea.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cardea.ConfigurationException;
import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** Who we are to the cluster. No message repeats a secret. */
final class Credentials {
    private static final Option<String> TYPE = Option.choice(
            "elasticsearch.http.auth.type",
            "none",
            List.of("none", "basic", "api_key"),
            "How to authenticate: none, basic or api_key.");
    private static final Option<String> USERNAME =
            Option.text("elasticsearch.http.auth.basic.username", null, "The user, for basic.");
    private static final Option<String> PASSWORD =
            Option.text("elasticsearch.http.auth.basic.password", null, "The user's password, for basic.");
    private static final Option<String> API_KEY = Option.text(
            "elasticsearch.http.auth.api-key",
            null,
            "For api_key: the value that Elasticsearch calls 'encoded', or id:key.");
    static final List<Option<?>> OPTIONS = List.of(TYPE, USERNAME, PASSWORD, API_KEY);

    private Credentials() {}

    /** The value of the Authorization header, if one is to be sent. */
    static Optional<String> authorization(Settings settings) {
        return switch (settings.get(TYPE)) {
            case "basic" -> Optional.of("Basic " + base64(settings.get(USERNAME) + ":" + settings.get(PASSWORD)));
            case "api_key" -> Optional.of("ApiKey " + apiKey(settings));
            default -> Optional.empty();
        };
    }

    private static String apiKey(Settings settings) {
        String key = settings.get(API_KEY);
        if (key.contains(":")) {
            return base64(key);
        }
        if (!key.matches("[A-Za-z0-9+/]+=*")) {
            throw new ConfigurationException(settings.fullKey(API_KEY) + " is neither Base64 nor id:key");
        }
        return key;
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}

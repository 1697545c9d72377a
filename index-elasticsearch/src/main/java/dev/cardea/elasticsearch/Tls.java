package dev.cardea.elasticsearch;

import dev.cardea.ConfigurationException;
import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.SSLContext;
import org.apache.http.conn.ssl.DefaultHostnameVerifier;
import org.apache.http.conn.ssl.NoopHostnameVerifier;
import org.apache.http.conn.ssl.TrustSelfSignedStrategy;
import org.apache.http.ssl.SSLContextBuilder;
import org.jspecify.annotations.Nullable;

/** Whom we trust over HTTPS, and the certificate that we show. */
record Tls(SSLContext context, HostnameVerifier hostnameVerifier) {
    private static final Option<Boolean> ENABLED =
            Option.flag("elasticsearch.ssl.enabled", false, "Whether to use HTTPS.");
    private static final Option<Path> TRUSTSTORE = Option.path(
            "elasticsearch.ssl.truststore.location",
            "A PKCS12 or JKS file of certificates to trust in place of the JVM's.");
    private static final Option<String> TRUSTSTORE_PASSWORD =
            Option.text("elasticsearch.ssl.truststore.password", null, "The truststore's password.");
    private static final Option<Path> KEYSTORE = Option.path(
            "elasticsearch.ssl.keystore.location", "A PKCS12 or JKS file with a client certificate and its key.");
    private static final Option<String> KEYSTORE_PASSWORD =
            Option.text("elasticsearch.ssl.keystore.storepassword", null, "The keystore's password.");
    private static final Option<String> KEY_PASSWORD = Option.text(
            "elasticsearch.ssl.keystore.keypassword", null, "The key's password, if it is not the keystore's.");
    private static final Option<Boolean> SELF_SIGNED = Option.flag(
            "elasticsearch.ssl.allow-self-signed-certificates",
            false,
            "Trusts any self-signed certificate, so that anyone on the network can pose as the server.");
    private static final Option<Boolean> ANY_HOSTNAME = Option.flag(
            "elasticsearch.ssl.disable-hostname-verification",
            false,
            "Accepts a trusted certificate that was issued for another host.");
    static final List<Option<?>> OPTIONS = List.of(
            ENABLED,
            TRUSTSTORE,
            TRUSTSTORE_PASSWORD,
            KEYSTORE,
            KEYSTORE_PASSWORD,
            KEY_PASSWORD,
            SELF_SIGNED,
            ANY_HOSTNAME);

    /** Empty for plain HTTP. Reads the stores now, so that a wrong path or password is a mistake and not an outage. */
    static Optional<Tls> of(Settings settings) {
        if (!settings.get(ENABLED)) {
            return Optional.empty();
        }
        try {
            SSLContextBuilder context = SSLContextBuilder.create()
                    .loadTrustMaterial(
                            read(settings, TRUSTSTORE, TRUSTSTORE_PASSWORD),
                            settings.get(SELF_SIGNED) ? TrustSelfSignedStrategy.INSTANCE : null);
            KeyStore keys = read(settings, KEYSTORE, KEYSTORE_PASSWORD);
            if (keys != null) {
                context.loadKeyMaterial(
                        keys,
                        settings.find(KEY_PASSWORD)
                                .or(() -> settings.find(KEYSTORE_PASSWORD))
                                .orElse("")
                                .toCharArray());
            }
            return Optional.of(new Tls(
                    context.build(),
                    settings.get(ANY_HOSTNAME) ? NoopHostnameVerifier.INSTANCE : new DefaultHostnameVerifier()));
        } catch (GeneralSecurityException e) {
            throw new ConfigurationException(
                    "Cannot set up TLS; check " + settings.fullKey(KEY_PASSWORD) + ": " + e.getMessage(), e);
        }
    }

    private static @Nullable KeyStore read(Settings settings, Option<Path> location, Option<String> password) {
        Path file = settings.find(location).orElse(null);
        try {
            return file == null
                    ? null
                    : KeyStore.getInstance(
                            file.toFile(), settings.find(password).orElse("").toCharArray());
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new ConfigurationException(
                    "Cannot read " + settings.fullKey(location) + " '" + file + "': " + e.getMessage(), e);
        }
    }
}

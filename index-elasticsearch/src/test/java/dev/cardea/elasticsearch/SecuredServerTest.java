package dev.cardea.elasticsearch;

import static dev.cardea.elasticsearch.Backends.fill;
import static dev.cardea.elasticsearch.Backends.ids;
import static dev.cardea.search.SearchSamples.FIELDS;
import static dev.cardea.search.SearchSamples.KEYWORD;
import static dev.cardea.search.SearchSamples.document;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.ConfigurationException;
import dev.cardea.search.IndexLostException;
import dev.cardea.search.SearchBackend;
import dev.cardea.search.SearchIndex;
import dev.cardea.search.SearchUnavailableException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The manual's settings and role, against Elasticsearch's own security. It also demands a client certificate. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class SecuredServerTest {
    private static final String STORE_PASSWORD = "changeit";
    private static final String SSL = "elasticsearch.ssl.";
    private static final String AUTH = "elasticsearch.http.auth.";

    private final Map<String, String> settings = new HashMap<>();
    private Path store;
    private LocalServer server;

    @BeforeAll
    void startServer(@TempDir Path folder) throws Exception {
        store = folder.resolve("node.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=node",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        store.toString(),
                        "-storepass",
                        STORE_PASSWORD)
                .start();
        assertThat(keytool.waitFor()).isZero();
        settings.putAll(Manual.settings());
        settings.put("index.search." + SSL + "truststore.location", store.toString());
        settings.put("index.search." + SSL + "keystore.location", store.toString());
        settings.put("index.search." + SSL + "keystore.storepassword", STORE_PASSWORD);

        server = LocalServer.start(
                LocalServer.LIGHT_JVM,
                Map.of(
                        "xpack.security.enabled",
                        "true",
                        "xpack.security.http.ssl.enabled",
                        "true",
                        "xpack.security.http.ssl.keystore.path",
                        "node.p12",
                        "xpack.security.http.ssl.keystore.password",
                        STORE_PASSWORD,
                        "xpack.security.http.ssl.client_authentication",
                        "required"),
                Map.of(
                        "node.p12",
                        Files.readAllBytes(store),
                        "roles.yml",
                        Manual.examples("yaml").getBytes(UTF_8),
                        "users_roles",
                        "cardea:cardea\n".getBytes(UTF_8),
                        "users",
                        user("cardea", "a long secret").getBytes(UTF_8)));
    }

    @AfterAll
    void stopServer() {
        server.close();
    }

    @Test
    void theManualsUserCanDoEverythingToItsOwnIndexesOnly() {
        assertWorks();
        assertRefused("answered 403", "index-name", "other");
        assertRefused("answered 401", AUTH + "basic.password", "wrong secret");
        assertRefused("answered 401", AUTH + "type", "none");
    }

    /** The zip cannot issue API keys, for want of an analysis module. {@link SettingsTest} checks what is sent. */
    @Test
    void anUnknownApiKeyIsRefusedAsOne() {
        assertRefused(
                "answered 401: security_exception, unable to authenticate with provided credentials",
                AUTH + "type",
                "api_key",
                AUTH + "api-key",
                "id:secret");
    }

    @Test
    void certificatesAreCheckedUnlessTheSettingsSayOtherwise() {
        assertRefused("SSLHandshakeException", SSL + "truststore.location", "");
        assertWorks(SSL + "truststore.location", "", SSL + "allow-self-signed-certificates", "true");

        String otherName = server.address().replace("127.0.0.1", "localhost");
        assertRefused("SSLPeerUnverifiedException", "hostname", otherName);
        assertWorks("hostname", otherName, SSL + "disable-hostname-verification", "true");

        assertRefused("cannot be reached", SSL + "keystore.location", "");
        assertRefused("cannot be reached", SSL + "enabled", "false");
    }

    @ParameterizedTest
    @CsvSource({
        "truststore.password,truststore.location",
        "keystore.storepassword,keystore.location",
        "keystore.keypassword,keystore.keypassword"
    })
    void aWrongStorePasswordIsRefusedOnOpening(String password, String named) {
        assertThatThrownBy(() -> open(SSL + password, "wrong secret"))
                .isInstanceOf(ConfigurationException.class)
                .message()
                .contains(named)
                .doesNotContain("secret");
    }

    @Test
    void aHandleAndItsCheckpointOutliveARestart() {
        try (SearchBackend backend = open()) {
            SearchIndex index = backend.index("restart", FIELDS);
            fill(index);
            server.stop();
            assertThatThrownBy(() -> ids(index)).isInstanceOf(SearchUnavailableException.class);

            server.resume();
            assertThat(index.watermark()).hasValue(1);
            // A write waits for the shard to recover.
            index.write(List.of(document(2, KEYWORD, "second")), new long[0], 2);
            index.refresh();
            assertThat(ids(index)).containsExactly(1, 2);
        }
    }

    private SearchBackend open(String... changes) {
        return Backends.open(settings, server.address(), changes);
    }

    private void assertWorks(String... changes) {
        try (SearchBackend backend = open(changes)) {
            SearchIndex index = backend.index("a", FIELDS);
            fill(index);
            assertThat(ids(index)).containsExactly(1);
            assertThat(index.rank("k1:first", List.of(), 1)).hasSize(1);
            index.drop();
            assertThat(index.watermark()).isEmpty();
            assertThatThrownBy(() -> index.write(List.of(), new long[] {1}, 2)).isInstanceOf(IndexLostException.class);
        }
    }

    private void assertRefused(String message, String... changes) {
        try (SearchBackend backend = open(changes)) {
            assertThatThrownBy(backend.index("a", FIELDS)::watermark)
                    .isInstanceOf(SearchUnavailableException.class)
                    .message()
                    .contains(message)
                    .doesNotContain("secret");
        }
    }

    /** A line of the users file. */
    private static String user(String name, String password) throws GeneralSecurityException {
        byte[] salt = new byte[32];
        byte[] hash = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA512")
                .generateSecret(new PBEKeySpec(password.toCharArray(), salt, 1000, 256))
                .getEncoded();
        return name + ":{PBKDF2}1000$" + base64(salt) + "$" + base64(hash) + "\n";
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}

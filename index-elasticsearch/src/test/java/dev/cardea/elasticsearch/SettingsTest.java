package dev.cardea.elasticsearch;

import static dev.cardea.search.SearchSamples.FIELDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.net.HostAndPort;
import dev.cardea.ConfigurationException;
import dev.cardea.search.SearchBackend;
import dev.cardea.search.SearchProvider;
import java.io.IOException;
import java.util.List;
import java.util.ServiceLoader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SettingsTest {
    private final FaultProxy proxy = new FaultProxy(ElasticsearchServer.shared());

    @AfterEach
    void closeProxy() {
        proxy.close();
    }

    @Test
    void theProviderIsFoundUnderBothNames() {
        assertThat(ServiceLoader.load(SearchProvider.class))
                .extracting(SearchProvider::names)
                .contains(List.of("elasticsearch", "es"));
    }

    @Test
    void theManualListsEveryOptionWithItsDefault() throws IOException {
        assertThat(new ElasticsearchProvider()
                        .options().stream()
                                .map(option -> "| `" + option.key() + "` |"
                                        + (option.fallback() == null ? " |" : " `" + option.fallback() + "` |")))
                .allMatch(Manual.text()::contains);
    }

    @Test
    void aHostWithoutAPortTakesTheOneInTheSettings() {
        HostAndPort address = HostAndPort.fromString(proxy.address());
        try (SearchBackend backend = Backends.open(address.getHost(), "port", String.valueOf(address.getPort()))) {
            assertThat(backend.index("absent", FIELDS).watermark()).isEmpty();
        }
        assertThat(proxy.takeRequests())
                .singleElement()
                .matches(request -> request.path().startsWith("/cardea_absent?"));
    }

    @ParameterizedTest
    @CsvSource({"id:key", "aWQ6a2V5"})
    void anApiKeyIsSentWithTheFirstRequest(String key) {
        try (SearchBackend backend = Backends.open(
                proxy.address(), "elasticsearch.http.auth.type", "API_KEY", "elasticsearch.http.auth.api-key", key)) {
            assertThat(backend.index("absent", FIELDS).watermark()).isEmpty();
        }
        assertThat(proxy.takeRequests())
                .extracting(FaultProxy.Request::authorization)
                .containsExactly("ApiKey aWQ6a2V5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hostname=,                                                       | hostname names no host
            hostname=127.0.0.1:port                                          | hostname cannot hold '127.0.0.1:port'
            hostname=two words                                               | hostname cannot hold 'two words'
            hostname=https://me:secret@127.0.0.1                             | hostname takes host or host:port, not a URL
            port=70000                                                       | port cannot be '70000'
            index-name=Fleet*                                                | index-name cannot be 'Fleet*'
            elasticsearch.socket-timeout=0                                   | socket-timeout cannot be '0'
            elasticsearch.create.ext.index.translog.durability=async         | ext.index.translog.durability cannot be set
            elasticsearch.http.auth.type=CUSTOM                              | expected one of none, basic, api_key
            elasticsearch.http.auth.type=BASIC                               | basic.username is not set
            elasticsearch.http.auth.type=api_key;elasticsearch.http.auth.api-key=my secret    | api-key is neither Base64 nor id:key
            elasticsearch.ssl.enabled=true;elasticsearch.ssl.truststore.location=missing.p12  | truststore.location 'missing.p12'
            """)
    void aMistakeIsRefusedOnOpening(String settings, String message) {
        String[] pairs = Iterables.toArray(Splitter.onPattern("[=;]").split(settings), String.class);

        assertThatThrownBy(() -> Backends.open(proxy.address(), pairs))
                .isInstanceOf(ConfigurationException.class)
                .message()
                .contains("index.search.", message)
                .doesNotContain("secret")
                .hasLineCount(1);
    }
}

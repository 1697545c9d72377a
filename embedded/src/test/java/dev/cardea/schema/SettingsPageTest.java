package dev.cardea.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Multimaps;
import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import dev.cardea.engine.Stores;
import dev.cardea.indexer.SearchBackends;
import dev.cardea.settings.JanusGraphKeys;
import dev.cardea.settings.KnownOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.junit.jupiter.api.Test;

/** Generates {@code docs/settings.md}, and with {@code -Dcardea.generate} stores it. */
class SettingsPageTest {
    private static final Path ROOT = Path.of(System.getProperty("cardea.root"));
    private static final Pattern OPTION = Pattern.compile("Option(?:\\.\\w+|<>)\\(\\s*\"([a-z][a-z.-]+)\"");

    @Test
    void thePageIsUpToDate() throws IOException {
        Path page = ROOT.resolve("docs/settings.md");
        if (System.getProperty("cardea.generate") != null) {
            Files.writeString(page, generate());
        }

        assertThat(page)
                .as("run mvn test -pl embedded -am -Dtest=SettingsPageTest -Dcardea.generate")
                .usingCharset(UTF_8)
                .hasContent(generate());
    }

    /** One that is left out would be refused as a mistake. */
    @Test
    void everyOptionOfTheCoreIsKnown() throws IOException {
        Set<String> declared = new HashSet<>();
        try (Stream<Path> files = Files.walk(ROOT.resolve("graphdb-core/src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                OPTION.matcher(Files.readString(file)).results().forEach(option -> declared.add(option.group(1)));
            }
        }

        assertThat(declared)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(KnownOptions.CORE.stream(), Stream.of(SearchBackends.BACKEND))
                                .map(Option::key)
                                .filter(key -> !key.equals(Graph.GRAPH))
                                .toList());
    }

    private static String generate() {
        StringBuilder page = new StringBuilder("""
                # Settings

                <!-- Generated from the code: mvn test -pl embedded -am -Dtest=SettingsPageTest -Dcardea.generate -->

                A graph's settings are a properties file in UTF-8, a `Configuration`, or calls to
                `CardeaFactory.build().set(key, value)`. The keys are JanusGraph's, and the BerkeleyDB and in-memory files that
                it ships open as they are. A relative path in a file starts at that file's folder.

                Every key and value is checked before anything is created, and an unknown key is refused with the nearest known
                one. No setting is stored in the graph: to change one, edit it and open the graph again.
                """);
        table(page, "Every graph", "", KnownOptions.CORE);
        table(
                page,
                "With `storage.backend=berkeleyje`",
                "",
                Stores.provider(Settings.of(Map.of("storage.backend", "berkeleyje")))
                        .options());
        table(page, "Search backends", "index.NAME.", List.of(SearchBackends.BACKEND));
        page.append(
                "\nNAME is what `buildMixedIndex` takes. With no `index.` key at all, `search` is Lucene inside the data folder.\n");
        for (String backend : List.of("lucene", "elasticsearch")) {
            table(
                    page,
                    "With `index.NAME.backend=" + backend + "`",
                    "index.NAME.",
                    SearchBackends.provider(backend).options());
        }
        page.append(
                "\n## JanusGraph settings that are refused\n\nIgnoring these would change answers or safety.\n\n| Setting | Why |\n|---|---|\n");
        JanusGraphKeys.REFUSED.forEach(refusal -> page.append("| `%s%s` | %s |\n"
                .formatted(refusal.key(), refusal.value() == null ? "" : "=" + refusal.value(), refusal.reason())));
        page.append(
                "\n## JanusGraph settings that are ignored\n\nOpening logs one notice that lists these, unless they have a value that is refused above, and any setting of a backend that is not in use.\n\n| Under | Keys |\n|---|---|\n");
        Multimaps.index(
                        JanusGraphKeys.IGNORED,
                        key -> key.substring(0, key.indexOf('.', key.startsWith("index.") ? "index.".length() : 0) + 1))
                .asMap()
                .forEach((start, keys) -> page.append("| `%s` | %s |\n"
                        .formatted(
                                start,
                                keys.stream()
                                        .map(key -> "`" + key.substring(start.length()) + "`")
                                        .collect(Collectors.joining(", ")))));
        return page.toString();
    }

    private static void table(StringBuilder page, String title, String prefix, List<Option<?>> options) {
        page.append("\n## ").append(title).append("\n\n| Key | Default | Meaning |\n|---|---|---|\n");
        options.forEach(option -> page.append("| `%s%s` | %s | %s |\n"
                .formatted(
                        prefix,
                        option.key(),
                        option.fallback() == null ? "" : "`" + option.fallback() + "`",
                        option.description())));
    }
}

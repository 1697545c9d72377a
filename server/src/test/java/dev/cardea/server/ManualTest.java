package dev.cardea.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import dev.cardea.server.options.ServerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps {@code docs/server.md} true. */
class ManualTest {
    private static String page() throws IOException {
        return Files.readString(Programs.MODULE.resolveSibling("docs/server.md"));
    }

    private static String example(String language) throws IOException {
        Matcher block =
                Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL).matcher(page());
        assertThat(block.find()).isTrue();
        return block.group(1);
    }

    @Test
    void listsEverySettingWithItsDefault() throws IOException {
        assertThat(page())
                .contains(ServerOptions.ALL.stream()
                        .map(option -> "| `" + option.key() + "` | " + Strings.nullToEmpty(option.fallback()) + " | "
                                + option.description() + " |")
                        .toList());
    }

    @Test
    void itsExamplesRun(@TempDir Path scratch) throws Exception {
        try (RunningServer running = new RunningServer()) {
            Client session = running.session();
            example("gremlin").lines().forEach(line -> RunningServer.run(session, line));
            String command = example("sh")
                    .replace("curl", Programs.find("curl") + " --noproxy localhost")
                    .replace("8182", "" + running.server.port());

            assertThat(Programs.run(scratch, "sh", "-c", command)).contains("10001");
        }
    }
}

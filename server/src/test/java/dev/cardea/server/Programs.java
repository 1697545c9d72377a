package dev.cardea.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Other programs that tests run. CI sets {@code CARDEA_REQUIRE_PROGRAMS}; elsewhere a missing one skips its test. */
final class Programs {
    static final Path MODULE = Path.of(System.getProperty("cardea.root"), "server");
    static final Path JAVASCRIPT = MODULE.resolve("src/test/js");

    private Programs() {}

    static String jdk(String tool) {
        return Path.of(System.getProperty("java.home"), "bin", tool).toString();
    }

    /** The program's place on the PATH. */
    static String find(String name) {
        Optional<Path> program = Splitter.on(File.pathSeparatorChar)
                .splitToStream(System.getenv("PATH"))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        need(program.isPresent(), name + " is not installed");
        return program.orElseThrow().toString();
    }

    /** Node.js, with the tests' packages. */
    static String node() {
        need(Files.isDirectory(JAVASCRIPT.resolve("node_modules")), "`npm ci` has not been run in " + JAVASCRIPT);
        return find("node");
    }

    private static void need(boolean present, String otherwise) {
        if (System.getenv("CARDEA_REQUIRE_PROGRAMS") != null) {
            assertThat(present).withFailMessage(otherwise).isTrue();
        } else if (!present) {
            LoggerFactory.getLogger(Programs.class).warn("Skipping a test: {}", otherwise);
        }
        assumeTrue(present, otherwise);
    }

    /** Asserts that the command succeeds, and returns all that it printed. */
    @CanIgnoreReturnValue
    static String run(Path scratch, String... command) throws IOException, InterruptedException {
        Path log = Files.createTempFile(scratch, "output", ".log");
        Process process = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            boolean ended = process.waitFor(5, TimeUnit.MINUTES);
            assertThat(ended && process.exitValue() == 0)
                    .withFailMessage("%s failed:%n%s", command[0], Files.readString(log))
                    .isTrue();
            return Files.readString(log);
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }
}

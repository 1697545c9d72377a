package dev.cardea.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** A second JVM on this one's class path. */
public final class Child implements AutoCloseable {
    private final Process process;
    private final BufferedReader output;

    public Child(List<String> options, Class<?> main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData"));
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        output = process.inputReader(UTF_8);
        // So that a child that hangs fails its test instead of holding up the build.
        CompletableFuture.delayedExecutor(5, TimeUnit.MINUTES).execute(this::kill);
    }

    /** Null once it has ended. */
    public String readLine() throws IOException {
        return output.readLine();
    }

    /** SIGKILL. What it has printed can still be read. */
    void kill() {
        process.toHandle().destroyForcibly();
    }

    /** Waits for it to succeed, and returns what it printed. */
    String finish() throws InterruptedException {
        String printed = output.lines().collect(Collectors.joining("\n"));
        assertThat(process.waitFor()).as("the exit status after:%n%s", printed).isZero();
        return printed;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}

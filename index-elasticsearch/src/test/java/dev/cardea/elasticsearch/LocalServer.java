package dev.cardea.elasticsearch;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Stopwatch;
import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * A server run from Elastic's zip, in a temporary folder and on a loopback port that it picks itself. The system
 * property {@code cardea.elasticsearch.distribution} names another zip, or a folder with Elasticsearch or OpenSearch.
 */
public final class LocalServer implements AutoCloseable {
    /** For tests: quick to start and light on the machine, at the cost of peak speed. */
    public static final List<String> LIGHT_JVM = List.of(
            "-Xms512m",
            "-Xmx512m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-AlwaysPreTouch",
            "-XX:-BytecodeVerificationRemote");

    private static final Duration START_LIMIT = Duration.ofMinutes(5);
    private static final String NOBODY = "65534";

    /** Below the ports that the system hands out, so that nothing else is given a stopped server's. */
    private static final long FIRST_PORT = 20_000 + ProcessHandle.current().pid() % 100 * 100;

    /**
     * Becomes the server, beside a watcher that reads our end of a pipe. If that closes without a line, we have died, and
     * the watcher ends the server and deletes its folder.
     */
    private static final String WATCHED =
            "exec 3<&0; { read -r _ <&3 || { kill $$; sleep 5; rm -rf \"$0\"; }; } & exec \"$@\" </dev/null 3<&-";

    private final Path home;
    private final boolean openSearch;
    private final Map<String, String> settings = new LinkedHashMap<>();
    private final List<String> jvmOptions;
    private Process process;

    /** Starts a server without security. */
    public static LocalServer start() {
        return start(LIGHT_JVM, Map.of(), Map.of());
    }

    /**
     * Starts a server of the caller's own design.
     *
     * @param settings those of {@code elasticsearch.yml}
     * @param configFiles the names and contents of files for its {@code config} folder
     */
    public static LocalServer start(
            List<String> jvmOptions, Map<String, String> settings, Map<String, byte[]> configFiles) {
        try {
            LocalServer server = new LocalServer(jvmOptions, settings, configFiles);
            Runtime.getRuntime().addShutdownHook(new Thread(server::close));
            server.resume();
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private LocalServer(List<String> jvmOptions, Map<String, String> own, Map<String, byte[]> configFiles)
            throws IOException {
        this.jvmOptions = jvmOptions;
        home = Files.createTempDirectory("cardea-elasticsearch");
        unpack(Path.of(System.getProperty("cardea.elasticsearch.distribution", buildProperty("zip"))));
        openSearch = Files.exists(home.resolve("bin/opensearch"));
        for (String folder : List.of("logs", "plugins", "tmp")) {
            Files.createDirectories(home.resolve(folder));
        }
        // The stock options choose a collector, and so would clash with ours.
        Files.write(
                home.resolve("config/jvm.options"),
                List.of("-Djava.io.tmpdir=" + home.resolve("tmp"), "-XX:+UnlockDiagnosticVMOptions"));
        for (Map.Entry<String, byte[]> file : configFiles.entrySet()) {
            Files.write(home.resolve("config").resolve(file.getKey()), file.getValue());
        }
        settings.putAll(Map.of(
                "discovery.type",
                "single-node",
                "network.host",
                "127.0.0.1",
                "http.port",
                FIRST_PORT + "-" + (FIRST_PORT + 99),
                "transport.port",
                "0",
                "node.portsfile",
                "true",
                "cluster.routing.allocation.disk.threshold_enabled",
                "false"));
        if (!openSearch) {
            settings.put("xpack.security.enabled", "false");
        }
        settings.putAll(own);
    }

    /** What the build has written down for us. */
    static String buildProperty(String key) {
        try (InputStream file = LocalServer.class.getResourceAsStream("server.properties")) {
            Properties properties = new Properties();
            properties.load(new InputStreamReader(file, UTF_8));
            return properties.getProperty(key);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void unpack(Path distribution) throws IOException {
        if (Files.isDirectory(distribution)) {
            copy(distribution);
            return;
        }
        try (FileSystem zip = FileSystems.newFileSystem(distribution)) {
            copy(Iterables.getOnlyElement(MoreFiles.listFiles(zip.getPath("/"))));
        }
    }

    private void copy(Path root) throws IOException {
        for (Path source : Iterables.skip(MoreFiles.fileTraverser().depthFirstPreOrder(root), 1)) {
            Path copy = Files.copy(source, home.resolve(root.relativize(source).toString()));
            checkState(!copy.startsWith(home.resolve("bin")) || copy.toFile().setExecutable(true));
        }
    }

    /** As {@code index.search.hostname} takes it. It stays the same after {@link #stop} and {@link #resume}. */
    public String address() {
        return "127.0.0.1:" + settings.get("http.port");
    }

    /** Starts the server on its data, and returns once it listens. Its shards may still be recovering. */
    public synchronized void resume() {
        checkState(process == null, "It is running");
        Path log = home.resolve("logs/console.log");
        try {
            Files.write(log, new byte[0]);
            // Opened now, since the watcher deletes the folder of a server that dies.
            try (InputStream output = Files.newInputStream(log)) {
                process = launcher()
                        .redirectErrorStream(true)
                        .redirectOutput(log.toFile())
                        .start();
                awaitStart(output);
            }
            settings.put(
                    "http.port",
                    Iterables.getLast(Splitter.on(':')
                            .split(Files.readString(home.resolve("logs/http.ports"))
                                    .strip())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ProcessBuilder launcher() throws IOException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", WATCHED, home.toString()));
        if (new UnixSystem().getUid() == 0) {
            // The server refuses to run as root.
            for (Path file : MoreFiles.fileTraverser().breadthFirst(home)) {
                Files.setAttribute(file, "unix:uid", Integer.valueOf(NOBODY));
            }
            command.addAll(List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        command.add(home.resolve(openSearch ? "bin/opensearch" : "bin/elasticsearch")
                .toString());
        settings.forEach((key, value) -> command.add("-E" + key + "=" + value));
        ProcessBuilder launcher = new ProcessBuilder(command).directory(home.toFile());
        String prefix = openSearch ? "OPENSEARCH_" : "ES_";
        launcher.environment().keySet().removeIf(name -> name.startsWith(prefix));
        launcher.environment()
                .putAll(Map.of(
                        prefix + "JAVA_HOME",
                        System.getProperty("java.home"),
                        prefix + "JAVA_OPTS",
                        String.join(" ", jvmOptions),
                        prefix + "TMPDIR",
                        home.resolve("tmp").toString()));
        return launcher;
    }

    private void awaitStart(InputStream output) throws IOException {
        Stopwatch waited = Stopwatch.createStarted();
        StringBuilder log = new StringBuilder();
        // The first is logged once the cluster state is in use, which may be before or after the port opens.
        while (log.indexOf("indices into cluster_state") < 0 || log.indexOf("] started") < 0) {
            boolean hopeful = process.isAlive() && waited.elapsed().compareTo(START_LIMIT) < 0;
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
            log.append(new String(output.readAllBytes(), UTF_8));
            checkState(hopeful, "Elasticsearch did not start:\n%s", log);
        }
    }

    /** Stops the server and keeps its data. */
    public synchronized void stop() {
        if (process != null && process.isAlive()) {
            try (OutputStream watcher = process.getOutputStream()) {
                watcher.write('\n');
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                process.destroy();
                process.onExit().join();
            }
        }
        process = null;
    }

    @Override
    public synchronized void close() {
        stop();
        try {
            if (Files.exists(home)) {
                MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package dev.cardea.bench.runner;

import dev.cardea.bench.suite.Plan;
import dev.cardea.bench.suite.Suite;
import dev.cardea.bench.worker.Job;
import dev.cardea.bench.worker.ServerCompiler;
import dev.cardea.bench.workload.Contender;
import dev.cardea.elasticsearch.ElasticsearchServer;
import dev.cardea.elasticsearch.LocalServer;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Takes the engines through one suite, in turn. */
final class SuiteRun {
    private final Options options;
    private final Suite suite;
    private final Plan plan;
    private final Stores stores;
    private final Jvm jvm;

    private interface Procedure {
        void run(Contender contender) throws IOException, InterruptedException;
    }

    SuiteRun(Options options, Suite suite, Plan plan) {
        this.options = options;
        this.suite = suite;
        this.plan = plan;
        this.stores = new Stores(options, suite, plan.dataset());
        this.jvm = new Jvm(options);
    }

    /** Returns what went wrong. One engine's failure does not stop the others. */
    List<String> run() throws InterruptedException {
        if (options.loadOnly) {
            return forEach(this::load);
        }
        return switch (suite) {
            case SEARCH -> search();
            case SERVER -> forEach(this::served);
            case STARTUP -> forEach(new Startup(options, stores)::measure);
            case IMPORT -> forEach(new BulkImport(options, stores)::measure);
            default -> forEach(contender -> measure(contender, store(contender), Optional.empty()));
        };
    }

    private List<String> forEach(Procedure procedure) throws InterruptedException {
        List<String> problems = new ArrayList<>();
        for (Contender contender : options.contenders) {
            if (suite.contenders().contains(contender)) {
                System.err.println(suite.id() + ": " + contender.title());
                try {
                    procedure.run(contender);
                } catch (IOException e) {
                    problems.add(contender.title() + " failed: " + e.getMessage());
                }
            }
        }
        return problems;
    }

    private void load(Contender contender) throws IOException, InterruptedException {
        if (contender.hasDisk() && suite != Suite.SEARCH && suite != Suite.IMPORT) {
            stores.loaded(contender);
        }
    }

    private void measure(Contender contender, Path folder, Optional<String> address)
            throws IOException, InterruptedException {
        Jvm.finish(jvm.worker(options.job(Job.Task.MEASURE, suite, contender, folder, address)));
    }

    /** A new server spends its first minutes compiling, so every engine runs twice, and its later figures stand. */
    private List<String> search() throws InterruptedException {
        List<String> flags = new ArrayList<>(List.of("-Xms1g", "-Xmx1g", "-XX:+UseParallelGC"));
        flags.addAll(options.jvmFlags);
        try (LocalServer server = LocalServer.start(flags, Map.of(), Map.of())) {
            Procedure onEmptyServer = contender -> {
                new ElasticsearchServer(server.address()).deleteIndexes("");
                measure(contender, stores.scratch(), Optional.of(server.address()));
            };
            List<String> problems = forEach(onEmptyServer);
            return problems.isEmpty() && !options.check ? forEach(onEmptyServer) : problems;
        }
    }

    private void served(Contender contender) throws IOException, InterruptedException {
        Job job = options.job(
                Job.Task.SERVE, suite, contender, store(contender), Optional.of("ws://127.0.0.1:" + freePort()));
        int port = job.server().getPort();
        ProcessBuilder serving = contender == Contender.CARDEA
                ? jvm.cardea(Jvm.SERVER_FLAGS, "serve", job.folder().toString(), "--port", Integer.toString(port))
                : jvm.worker(job);
        Process server = serving.redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
        try {
            while (!listens(port)) {
                if (server.waitFor(100, TimeUnit.MILLISECONDS)) {
                    throw new IOException("its server ended with status " + server.exitValue());
                }
            }
            List<String> flags = new ArrayList<>(Jvm.heap(1024));
            flags.add("-D" + ServerCompiler.PROCESS + "=" + server.pid());
            Jvm.finish(jvm.command("driver", flags, Jvm.mainClass("driver", "Main"), job.arguments()));
        } finally {
            server.destroy();
            server.waitFor();
        }
    }

    private static boolean listens(int port) throws IOException {
        try {
            new Socket(InetAddress.getLoopbackAddress(), port).close();
            return true;
        } catch (ConnectException notYet) {
            return false;
        }
    }

    private Path store(Contender contender) throws IOException, InterruptedException {
        if (!contender.hasDisk()) {
            return stores.scratch();
        }
        boolean writes = plan.workloads().stream()
                .anyMatch(workload -> workload.writes()
                        && (options.workloads.isEmpty() || options.workloads.contains(workload.id())));
        return writes ? stores.copy(contender) : stores.warmed(contender);
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}

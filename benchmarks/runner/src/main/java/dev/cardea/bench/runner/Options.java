package dev.cardea.bench.runner;

import dev.cardea.bench.data.Dataset;
import dev.cardea.bench.suite.Inputs;
import dev.cardea.bench.suite.Suite;
import dev.cardea.bench.worker.Job;
import dev.cardea.bench.workload.Contender;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The command line. */
final class Options {
    @Option(
            names = "--suites",
            split = ",",
            paramLabel = "SUITE",
            description = "Any of ${COMPLETION-CANDIDATES} (default: main).")
    List<Suite> suites = List.of(Suite.MAIN);

    @Option(names = "--all", description = "Run every suite.")
    boolean all;

    @Option(
            names = "--engines",
            split = ",",
            paramLabel = "ENGINE",
            description = "Any of cardea, janusgraph, arcadedb, neo4j and tinkergraph (default: all).")
    List<Contender> contenders = List.of(Contender.values());

    @Option(
            names = "--workloads",
            split = ",",
            paramLabel = "ID",
            description = "The rows to measure (default: all). See --list.")
    Set<String> workloads = new HashSet<>();

    @Option(names = "--scale", description = "The size of the generated graphs (default: 1, full size).")
    double scale = 1;

    @Option(
            names = "--budget",
            paramLabel = "SECONDS",
            description = "How long each workload is timed (default: 0.5). Warming up takes up to six times as long.")
    double budget = 0.5;

    @Option(
            names = "--air-routes",
            paramLabel = "FOLDER",
            description = "The folder with nodes.csv and edges.csv of air-routes.")
    Optional<Path> airRoutes = Optional.empty();

    @Option(names = "--reuse", description = "Keep the peers' stores from an earlier run.")
    boolean reuse;

    @Option(names = "--reuse-all", description = "Keep Cardea's store too.")
    boolean reuseAll;

    @Option(names = "--load-only", description = "Load the stores and measure nothing else.")
    boolean loadOnly;

    @Option(names = "--check", description = "Compare the answers and time no query.")
    boolean check;

    @Option(names = "--report", description = "Run nothing, and make the tables from the saved results.")
    boolean reportOnly;

    @Option(names = "--list", description = "List the chosen suites' workloads.")
    boolean list;

    @Option(names = "--jvm", paramLabel = "FLAG", description = "One more flag for the engines' JVMs. May be repeated.")
    List<String> jvmFlags = new ArrayList<>();

    @Option(names = "--class-path", paramLabel = "PATH", description = "Goes in front of Cardea's class path.")
    Optional<String> classPath = Optional.empty();

    @Option(
            names = "--work",
            paramLabel = "FOLDER",
            description = "Where stores and results are kept (default: benchmarks/target).")
    Path work = Jvm.ROOT.resolve("benchmarks/target");

    Optional<String> mistake() {
        if (!(scale > 0 && scale <= 20)) {
            return Optional.of("--scale must be above 0 and at most 20.");
        }
        if (!(budget >= 0.001)) {
            return Optional.of("--budget must be at least 0.001.");
        }
        return airRoutes
                .filter(folder -> !Stream.of("nodes.csv", "edges.csv")
                        .map(folder::resolve)
                        .allMatch(Files::isRegularFile))
                .map(folder -> folder + " does not hold nodes.csv and edges.csv.");
    }

    List<Suite> suites() {
        return all ? List.of(Suite.values()) : suites;
    }

    Inputs inputs() {
        return new Inputs(scale, airRoutes.map(Path::toAbsolutePath));
    }

    boolean reuses(Contender contender) {
        return reuseAll || (reuse && contender != Contender.CARDEA);
    }

    /** Results of different sizes are never compared, so each size has its folder. */
    Path results() {
        return check ? timings().resolve("check") : timings();
    }

    /** Suites share stores, so a load's figures go with the graph. */
    Path loadResults(Dataset dataset, Contender contender) {
        return timings().resolve("load-" + dataset.name() + "." + contender.id() + ".csv");
    }

    private Path timings() {
        return work.toAbsolutePath()
                .resolve("results/scale-"
                        + BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString());
    }

    Path results(Suite suite, Contender contender) {
        return results().resolve(suite.id() + "." + contender.id() + ".csv");
    }

    Job job(Job.Task task, Suite suite, Contender contender, Path folder, Optional<String> address) {
        return new Job(
                task,
                suite,
                contender,
                inputs(),
                workloads,
                check ? Duration.ZERO : Duration.ofMillis(Math.round(budget * 1000)),
                folder,
                results(suite, contender),
                address);
    }
}

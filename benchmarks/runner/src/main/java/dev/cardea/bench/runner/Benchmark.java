package dev.cardea.bench.runner;

import dev.cardea.bench.report.Chart;
import dev.cardea.bench.report.Table;
import dev.cardea.bench.suite.Plan;
import dev.cardea.bench.suite.Row;
import dev.cardea.bench.suite.Suite;
import dev.cardea.bench.worker.Result;
import dev.cardea.bench.workload.Contender;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the suites, and reports. It fails if a workload does, or if two engines answer differently. */
@Command(name = "benchmark", description = "Compares Cardea with other graph databases.", sortOptions = false)
public final class Benchmark implements Callable<Integer> {
    @Mixin
    Options options = new Options();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private final Map<Suite, Plan> plans = new EnumMap<>(Suite.class);
    private final List<String> problems = new ArrayList<>();

    public static void main(String[] arguments) {
        System.setProperty(
                Result.RUN, Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Optional<String> mistake = options.mistake().or(this::plan);
        if (mistake.isPresent()) {
            System.err.println(mistake.get());
            return CommandLine.ExitCode.USAGE;
        }
        if (options.list) {
            plans.forEach((suite, plan) -> {
                System.out.println(suite.id() + ": " + suite.title());
                suite.rows(plan).forEach(row -> System.out.printf("  %-22s %s%n", row.id(), row.title()));
            });
            return 0;
        }
        Files.createDirectories(options.results());
        for (var planned : plans.entrySet()) {
            Suite suite = planned.getKey();
            List<String> own = new ArrayList<>();
            if (!options.reportOnly) {
                own.addAll(new SuiteRun(options, suite, planned.getValue()).run());
            }
            own.addAll(report(suite, planned.getValue()));
            own.forEach(problem -> problems.add(suite.id() + ": " + problem));
        }
        problems.forEach(System.err::println);
        return problems.isEmpty() ? 0 : 1;
    }

    /** Plans the chosen suites, and returns what is wrong with the choice of workloads. */
    private Optional<String> plan() {
        Set<String> unknown = new TreeSet<>(options.workloads);
        for (Suite suite : options.suites()) {
            if (suite.needsAirRoutes() && options.airRoutes.isEmpty()) {
                System.err.println("The suite " + suite.id() + " is left out, because it needs --air-routes FOLDER.");
            } else {
                Plan plan = suite.plan(options.inputs());
                plans.put(suite, plan);
                suite.rows(plan).forEach(row -> unknown.remove(row.id()));
            }
        }
        return unknown.isEmpty()
                ? Optional.empty()
                : Optional.of("These suites have no workload " + unknown + ". See --list.");
    }

    /** Returns the failures and disagreements among the suite's saved results. */
    private List<String> report(Suite suite, Plan plan) throws IOException {
        Map<Contender, Map<String, Result>> results = new EnumMap<>(Contender.class);
        for (Contender contender : suite.contenders()) {
            results.put(contender, saved(suite, plan, contender));
        }
        List<Row> rows = suite.rows(plan);
        Map<String, Result> baselines = new HashMap<>();
        for (Suite other : Suite.values()) {
            if (rows.stream()
                    .flatMap(row -> row.baseline().stream())
                    .anyMatch(row -> row.startsWith(other.id() + "/"))) {
                saved(other, other.plan(options.inputs()), Contender.CARDEA)
                        .forEach((row, result) -> baselines.put(other.id() + "/" + row, result));
            }
        }
        var table = Table.of(suite.title(), rows, results, baselines);
        if (options.check) {
            System.out.printf(
                    "%s: compared %d of %d rows between engines%n", suite.id(), table.comparedRows(), rows.size());
        } else {
            Files.writeString(options.results().resolve(suite.id() + ".md"), table.markdown());
            if (suite.contenders().size() > 1) {
                Files.writeString(options.results().resolve(suite.id() + ".svg"), Chart.svg(table));
            }
            System.out.println(table.markdown());
        }
        return table.problems();
    }

    private Map<String, Result> saved(Suite suite, Plan plan, Contender contender) throws IOException {
        Map<String, Result> saved = Result.readAll(options.results(suite, contender));
        saved.putAll(Result.readAll(options.loadResults(plan.dataset(), contender)));
        return saved;
    }
}

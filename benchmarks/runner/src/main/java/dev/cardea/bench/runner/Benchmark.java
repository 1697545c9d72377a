package dev.cardea.bench.runner;

import dev.cardea.bench.report.Chart;
import dev.cardea.bench.report.Table;
import dev.cardea.bench.suite.Suite;
import dev.cardea.bench.worker.Job;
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
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the suites, and reports. It fails if a workload does, or if two engines answer differently. */
@Command(name = "benchmark", description = "Compares Cardea with other graph databases.", sortOptions = false)
public final class Benchmark implements Callable<Integer> {
    @Mixin
    private Options options = new Options();

    @Option(names = {"-h", "--help"}, usageHelp = true, description = "Show this help.")
    boolean help;

    private final List<String> problems = new ArrayList<>();

    public static void main(String[] arguments) {
        System.setProperty(Result.RUN, Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Suite.class, Benchmark::suite)
                .execute(arguments));
    }

    private static Suite suite(String id) {
        return Stream.of(Suite.values())
                .filter(suite -> suite.id().equals(id))
                .findAny()
                .orElseThrow(() -> new CommandLine.TypeConversionException("there is no suite '" + id + "'"));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (options.list) {
            Stream.of(Suite.values()).forEach(this::list);
            return 0;
        }
        List<Suite> suites = options.suites;
        Set<String> unknown = new TreeSet<>(options.workloads);
        suites.forEach(suite -> suite.rows(options.inputs()).forEach(row -> unknown.remove(row.id())));
        if (!unknown.isEmpty()) {
            System.err.println("These suites have no workload " + unknown + ". See --list.");
            return CommandLine.ExitCode.USAGE;
        }
        Files.createDirectories(options.results());
        for (Suite suite : suites) {
            if (!options.reportOnly) {
                run(suite);
            }
            report(suite);
        }
        problems.forEach(System.err::println);
        return problems.isEmpty() ? 0 : 1;
    }

    private void list(Suite suite) {
        System.out.println(suite.id() + ": " + suite.title());
        suite.rows(options.inputs()).forEach(row -> System.out.printf("  %-22s %s%n", row.id(), row.title()));
    }

    private void run(Suite suite) throws InterruptedException {
        for (Contender contender : options.contenders) {
            if (suite.contenders().contains(contender)) {
                System.err.println(suite.id() + ": " + contender.title());
                try {
                    var stores = new Stores(options);
                    if (!options.loadOnly) {
                        new Jvm(options).run(options.job(Job.Task.MEASURE, suite, contender, stores.copyOf(suite, contender), Optional.empty()));
                    } else if (contender.hasDisk()) {
                        stores.loaded(suite, contender);
                    }
                } catch (IOException e) {
                    problems.add(suite.id() + ": " + contender.title() + " failed: " + e.getMessage());
                }
            }
        }
    }

    private void report(Suite suite) throws IOException {
        Map<Contender, Map<String, Result>> results = new EnumMap<>(Contender.class);
        for (Contender contender : suite.contenders()) {
            results.put(contender, Result.readAll(options.results(suite, contender)));
        }
        Map<String, Result> baselines = new HashMap<>();
        for (Suite other : Suite.values()) {
            Result.readAll(options.results(other, Contender.CARDEA)).forEach((row, result) -> baselines.put(other.id() + "/" + row, result));
        }
        var table = Table.of(suite.title(), suite.rows(options.inputs()), results, baselines);
        table.problems().forEach(problem -> problems.add(suite.id() + ": " + problem));
        Files.writeString(options.results().resolve(suite.id() + ".md"), table.markdown());
        Files.writeString(options.results().resolve(suite.id() + ".svg"), Chart.svg(table));
        System.out.println(table.markdown());
    }
}

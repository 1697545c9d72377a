package dev.cardea.bench.worker;

import com.google.common.base.Splitter;
import dev.cardea.bench.suite.Inputs;
import dev.cardea.bench.suite.Suite;
import dev.cardea.bench.workload.Contender;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What one JVM is to do. It travels as that JVM's arguments.
 *
 * @param workloads the ids to run, or none for all
 * @param budget the time for which each workload is measured, or zero to record answers alone
 * @param address the Elasticsearch or Gremlin server, in a suite that has one
 */
public record Job(
        Task task,
        Suite suite,
        Contender contender,
        Inputs inputs,
        Set<String> workloads,
        Duration budget,
        Path folder,
        Path results,
        Optional<String> address) {
    public enum Task {
        LOAD,
        MEASURE,
        SERVE
    }

    public static Job parse(String... arguments) {
        Iterator<String> next = List.of(arguments).iterator();
        return new Job(
                Task.valueOf(next.next()),
                Suite.valueOf(next.next()),
                Contender.valueOf(next.next()),
                new Inputs(
                        Double.parseDouble(next.next()), optional(next.next()).map(Path::of)),
                Set.copyOf(Splitter.on(',').omitEmptyStrings().splitToList(next.next())),
                Duration.parse(next.next()),
                Path.of(next.next()),
                Path.of(next.next()),
                optional(next.next()));
    }

    public List<String> arguments() {
        return List.of(
                task.name(),
                suite.name(),
                contender.name(),
                Double.toString(inputs.scale()),
                inputs.airRoutes().map(Path::toString).orElse(""),
                String.join(",", workloads),
                budget.toString(),
                folder.toString(),
                results.toString(),
                address.orElse(""));
    }

    public Job reportingTo(Path file) {
        return new Job(task, suite, contender, inputs, workloads, budget, folder, file, address);
    }

    public Job onlyChecking() {
        return new Job(task, suite, contender, inputs, workloads, Duration.ZERO, folder, results, address);
    }

    public boolean onlyChecks() {
        return budget.isZero();
    }

    public Optional<String> elasticsearch() {
        return address.filter(given -> suite == Suite.SEARCH);
    }

    public URI server() {
        return URI.create(address.orElseThrow());
    }

    public boolean includes(String workload) {
        return workloads.isEmpty() || workloads.contains(workload);
    }

    private static Optional<String> optional(String argument) {
        return argument.isEmpty() ? Optional.empty() : Optional.of(argument);
    }
}

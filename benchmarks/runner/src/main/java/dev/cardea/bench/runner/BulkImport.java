package dev.cardea.bench.runner;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.cardea.bench.data.Dataset;
import dev.cardea.bench.suite.Row;
import dev.cardea.bench.suite.Suite;
import dev.cardea.bench.worker.Job;
import dev.cardea.bench.worker.Result;
import dev.cardea.bench.workload.Contender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Times each engine's own importer, as a whole process, on the same two files. Neither builds an index. */
final class BulkImport {
    private static final String ROW = "import";
    private static final List<String> HEAP = Jvm.heap(1024);
    private static final Map<Class<?>, String> TYPES =
            Map.of(String.class, "string", Integer.class, "int", Long.class, "long", Double.class, "double");

    private final Options options;
    private final Stores stores;
    private final Jvm jvm;
    private final Path nodes;
    private final Path edges;
    private long elements;

    BulkImport(Options options, Stores stores) {
        this.options = options;
        this.stores = stores;
        this.jvm = new Jvm(options);
        this.nodes = options.work.toAbsolutePath().resolve("import-nodes.csv");
        this.edges = nodes.resolveSibling("import-edges.csv");
    }

    void measure(Contender contender) throws IOException, InterruptedException {
        Path results = options.results(Suite.IMPORT, contender);
        if (contender == Contender.JANUSGRAPH) {
            loadRate(contender).appendTo(results);
            return;
        }
        if (elements == 0) {
            writeFiles(stores.dataset());
        }
        Path folder = stores.scratch();
        ProcessBuilder importer = contender == Contender.CARDEA ? cardea(folder) : neo4j(folder);
        Stopwatch clock = Stopwatch.createStarted();
        Jvm.finish(importer.redirectOutput(ProcessBuilder.Redirect.DISCARD));
        double micros = clock.elapsed().toNanos() / 1000.0 / elements;
        Jvm.finish(jvm.worker(options.job(Job.Task.MEASURE, Suite.IMPORT, contender, folder, Optional.empty())
                .onlyChecking()));
        Result counted = requireNonNull(Result.readAll(results).get(ROW));
        if (!counted.failed()) {
            new Result(ROW, micros, counted.checksums(), counted.note()).appendTo(results);
        }
    }

    /** JanusGraph has no importer. Its figure is its load of the main suite's graph, which is a tenth the size. */
    private Result loadRate(Contender contender) throws IOException, InterruptedException {
        Dataset tenth = Suite.MAIN.plan(options.inputs()).dataset();
        new Stores(options, Suite.MAIN, tenth).loaded(contender);
        Result load = requireNonNull(
                Result.readAll(options.loadResults(tenth, contender)).get(Row.LOAD.id()));
        return new Result(ROW, load.value(), List.of(), "", load.run());
    }

    private ProcessBuilder cardea(Path folder) throws IOException, InterruptedException {
        // The command builds itself when it must, and that is no part of an import.
        Jvm.finish(jvm.cardea(HEAP, "query", "inmemory", "g.V()"));
        return jvm.cardea(HEAP, "import", folder.toString(), nodes.toString(), edges.toString());
    }

    /** This is the class that the {@code neo4j-admin} script starts. */
    private ProcessBuilder neo4j(Path home) throws IOException {
        Files.createFile(Files.createDirectory(home.resolve("conf")).resolve("neo4j.conf"));
        ProcessBuilder command = jvm.command(
                Contender.NEO4J.id(),
                HEAP,
                "org.neo4j.cli.AdminTool",
                List.of(
                        "database",
                        "import",
                        "full",
                        "neo4j",
                        "--id-type=integer",
                        "--nodes=" + nodes,
                        "--relationships=" + edges));
        command.environment().put("NEO4J_HOME", home.toString());
        command.environment().put("NEO4J_CONF", home.resolve("conf").toString());
        return command.directory(home.toFile());
    }

    private void writeFiles(Dataset dataset) throws IOException {
        var number = new AtomicLong();
        Map<String, Class<?>> keys = dataset.schema().keys();
        write(
                nodes,
                List.of(":ID", ":LABEL"),
                Maps.filterKeys(keys, key -> !key.equals("since")),
                dataset.nodes()
                        .map(node -> Map.entry(List.of(number.getAndIncrement(), node.label()), node.properties())));
        write(
                edges,
                List.of(":START_ID", ":END_ID", ":TYPE"),
                Maps.filterKeys(keys, "since"::equals),
                dataset.links()
                        .map(link -> Map.entry(List.of(link.from(), link.to(), link.label()), link.properties())));
    }

    /** Each row is its leading columns and its properties. */
    private void write(
            Path file,
            List<String> leading,
            Map<String, Class<?>> keys,
            Stream<Map.Entry<List<?>, Map<String, Object>>> rows)
            throws IOException {
        List<String> names = List.copyOf(keys.keySet());
        try (var printer = new CSVPrinter(
                Files.newBufferedWriter(file),
                CSVFormat.DEFAULT.builder().setRecordSeparator('\n').build())) {
            printer.printRecord(Iterables.concat(
                    leading, Lists.transform(names, name -> name + ":" + TYPES.get(keys.get(name)))));
            for (var next = rows.iterator(); next.hasNext(); elements++) {
                var row = next.next();
                printer.printRecord(Iterables.concat(
                        row.getKey(),
                        Lists.transform(
                                names, key -> Objects.toString(row.getValue().get(key), ""))));
            }
        }
    }
}

package dev.cardea.bench.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import dev.cardea.bench.suite.Row;
import dev.cardea.bench.suite.Suite;
import dev.cardea.bench.worker.Result;
import dev.cardea.bench.workload.Contender;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;

/** Times a new process from its start to the first line that it prints. */
record Startup(Options options, Stores stores) {
    /** The first run also fills the file cache, and lets {@code bin/cardea} build what it keeps. */
    private static final int RUNS = 4;

    private static final String UID = "42";

    void measure(Contender contender) throws IOException, InterruptedException {
        String folder = stores.loaded(contender).toString();
        var jvm = new Jvm(options);
        ProcessBuilder command = contender == Contender.CARDEA
                ? jvm.cardea(List.of(), "query", folder, "g.V().has('person','uid'," + UID + ").values('name')")
                : jvm.command(
                        contender.id(), List.of(), Jvm.mainClass(contender.id(), "FirstAnswer"), List.of(folder, UID));
        long best = Long.MAX_VALUE;
        String answer = "";
        for (int run = 0; run < (options.check ? 1 : RUNS); run++) {
            Stopwatch clock = Stopwatch.createStarted();
            Process process =
                    command.redirectOutput(ProcessBuilder.Redirect.PIPE).start();
            try (BufferedReader output = process.inputReader(UTF_8)) {
                answer = String.valueOf(output.readLine());
                best = Math.min(best, clock.elapsed().toNanos());
                Jvm.finish(process);
            }
        }
        new Result(Row.FIRST_ANSWER.id(), best / 1e6, List.of(answer), answer)
                .appendTo(options.results(Suite.STARTUP, contender));
    }
}

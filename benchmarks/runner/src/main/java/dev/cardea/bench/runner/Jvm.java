package dev.cardea.bench.runner;

import dev.cardea.bench.worker.Job;
import dev.cardea.bench.worker.Result;
import dev.cardea.bench.workload.Contender;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Starts the engines' JVMs, all with the same flags. */
record Jvm(Options options) {
    static final Path ROOT = Path.of(System.getProperty("cardea.root", "")).toAbsolutePath();

    private static final List<String> FLAGS = List.of(
            "-XX:+UseParallelGC",
            "-XX:+ExitOnOutOfMemoryError",
            "--add-opens=java.base/java.io=ALL-UNNAMED",
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--add-opens=java.base/java.nio.channels.spi=ALL-UNNAMED",
            "--add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "-Dpolyglot.engine.WarnInterpreterOnly=false",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=error");

    /** Runs a job to its end. */
    void run(Job job) throws IOException, InterruptedException {
        finish(command(job.contender(), "Main", List.of("-Xms6g", "-Xmx6g"), job.arguments()));
    }

    /** The command that runs a class of an engine's module. */
    ProcessBuilder command(Contender module, String mainClass, List<String> memory, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(FLAGS);
        command.addAll(memory);
        command.add("-D" + Result.RUN + "=" + System.getProperty(Result.RUN));
        command.addAll(options.jvmFlags);
        Collections.addAll(command, "-cp", classPath(module), "dev.cardea.bench." + module.id() + "." + mainClass);
        command.addAll(arguments);
        return new ProcessBuilder(command).inheritIO();
    }

    static void finish(ProcessBuilder command) throws IOException, InterruptedException {
        int status = command.start().waitFor();
        if (status != 0) {
            throw new IOException("its process ended with status " + status);
        }
    }

    private String classPath(Contender module) throws IOException {
        Path target = ROOT.resolve("benchmarks").resolve(module.id()).resolve("target");
        String own = target.resolve("classes") + File.pathSeparator + Files.readString(target.resolve("classpath.txt"));
        return options.classPath.filter(prefix -> module == Contender.CARDEA).map(prefix -> prefix + File.pathSeparator + own).orElse(own);
    }
}

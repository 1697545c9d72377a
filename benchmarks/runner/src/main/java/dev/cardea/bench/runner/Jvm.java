package dev.cardea.bench.runner;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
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
import java.util.OptionalInt;

/** Starts the engines' JVMs, all with the same flags. */
record Jvm(Options options) {
    static final Path ROOT = Path.of(System.getProperty("cardea.root", "")).toAbsolutePath();

    /** Enough for every engine to keep the social graph in memory. */
    private static final int AMPLE_MEGABYTES = 6144;

    /** The heap and collector of the other servers, for {@code bin/cardea serve}. */
    static final List<String> SERVER_FLAGS =
            List.of("-Xms" + AMPLE_MEGABYTES + "m", "-Xmx" + AMPLE_MEGABYTES + "m", "-XX:+UseParallelGC");

    private static final List<String> FLAGS = List.of(
            "-XX:+UseParallelGC",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+AlwaysPreTouch",
            "--add-opens=java.base/java.io=ALL-UNNAMED",
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--add-opens=java.base/java.nio.channels.spi=ALL-UNNAMED",
            "--add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "-Dpolyglot.engine.WarnInterpreterOnly=false",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=error");

    /** The JVM that runs a job on its engine. */
    ProcessBuilder worker(Job job) throws IOException {
        String module = job.contender().id();
        ProcessBuilder command = command(module, memory(job), mainClass(module, "Main"), job.arguments());
        // ArcadeDB writes its log into the working directory.
        return job.contender() == Contender.ARCADEDB ? command.directory(options.work.toFile()) : command;
    }

    /** A JVM on the class path of one of the modules. */
    ProcessBuilder command(String module, List<String> memory, String mainClass, List<String> arguments)
            throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(FLAGS);
        command.addAll(memory);
        command.add("-D" + Result.RUN + "=" + System.getProperty(Result.RUN));
        command.addAll(options.jvmFlags);
        Collections.addAll(command, "-cp", classPath(module), mainClass);
        command.addAll(arguments);
        return new ProcessBuilder(command).inheritIO();
    }

    /** Cardea's own command, as a user runs it. */
    ProcessBuilder cardea(List<String> memory, String... arguments) {
        var command = new ProcessBuilder(Lists.asList(ROOT.resolve("bin/cardea").toString(), arguments));
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().put("CARDEA_JAVA_OPTS", String.join(" ", Iterables.concat(memory, options.jvmFlags)));
        return command.inheritIO();
    }

    static String mainClass(String module, String name) {
        return "dev.cardea.bench." + module + "." + name;
    }

    static List<String> heap(int megabytes) {
        return List.of("-Xms" + megabytes + "m", "-Xmx" + megabytes + "m");
    }

    static void finish(ProcessBuilder command) throws IOException, InterruptedException {
        finish(command.start());
    }

    static void finish(Process process) throws IOException, InterruptedException {
        int status = process.waitFor();
        if (status != 0) {
            throw new IOException("its process ended with status " + status);
        }
    }

    private static List<String> memory(Job job) {
        OptionalInt limit = job.suite().limitMegabytes();
        if (limit.isEmpty() || (job.task() == Job.Task.LOAD && !job.suite().limitsLoad(job.contender()))) {
            return heap(AMPLE_MEGABYTES);
        }
        if (job.contender() != Contender.NEO4J) {
            return heap(limit.getAsInt());
        }
        // Neo4j alone caches outside the heap.
        int half = limit.getAsInt() / 2;
        return List.of("-Xms" + half + "m", "-Xmx" + half + "m", "-Dbenchmark.off-heap-mb=" + half);
    }

    private String classPath(String module) throws IOException {
        Path target = ROOT.resolve("benchmarks").resolve(module).resolve("target");
        String own = target.resolve("classes") + File.pathSeparator + Files.readString(target.resolve("classpath.txt"));
        return options.classPath
                .filter(prefix -> module.equals(Contender.CARDEA.id()))
                .map(prefix -> prefix + File.pathSeparator + own)
                .orElse(own);
    }
}

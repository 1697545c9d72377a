package dev.cardea.bench.runner;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.cardea.bench.data.Dataset;
import dev.cardea.bench.suite.Suite;
import dev.cardea.bench.worker.Job;
import dev.cardea.bench.worker.Result;
import dev.cardea.bench.workload.Contender;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/** The loaded stores of one graph. Writes go to a copy, so that they never reach a later run. */
record Stores(Options options, Suite suite, Dataset dataset) {
    /** Loads the graph, unless it is there and may be reused, or this run has already loaded it. */
    Path loaded(Contender contender) throws IOException, InterruptedException {
        String name = dataset.name() + "." + contender.id();
        Path folder = options.work.toAbsolutePath().resolve("stores").resolve(name);
        Path loadedBy = folder.resolveSibling(name + ".loaded");
        String run = System.getProperty(Result.RUN);
        if (!Files.exists(loadedBy)
                || !(options.reuses(contender) || Files.readString(loadedBy).equals(run))) {
            Files.deleteIfExists(loadedBy);
            Job job = options.job(Job.Task.LOAD, suite, contender, emptied(folder), Optional.empty());
            Jvm.finish(new Jvm(options).worker(job.reportingTo(options.loadResults(dataset, contender))));
            Files.writeString(loadedBy, run);
        }
        return folder;
    }

    /** Read once, so that the operating system has the files of every engine at hand, however long ago it was loaded. */
    Path warmed(Contender contender) throws IOException, InterruptedException {
        Path folder = loaded(contender);
        for (Path path : MoreFiles.fileTraverser().breadthFirst(folder)) {
            if (Files.isRegularFile(path)) {
                Files.copy(path, OutputStream.nullOutputStream());
            }
        }
        return folder;
    }

    /** The copy is synced, or the first commits would pay for writing it. */
    Path copy(Contender contender) throws IOException, InterruptedException {
        Path original = loaded(contender);
        Path copy = scratch();
        for (Path path : MoreFiles.fileTraverser().breadthFirst(original)) {
            Path target = copy.resolve(original.relativize(path));
            if (Files.isDirectory(path)) {
                Files.createDirectories(target);
            } else {
                try (var file = FileChannel.open(Files.copy(path, target), StandardOpenOption.WRITE)) {
                    file.force(true);
                }
            }
        }
        return copy;
    }

    /** An empty folder, which lasts until the next call. */
    Path scratch() throws IOException {
        return emptied(options.work.toAbsolutePath().resolve("scratch"));
    }

    private static Path emptied(Path folder) throws IOException {
        MoreFiles.deleteDirectoryContents(Files.createDirectories(folder), RecursiveDeleteOption.ALLOW_INSECURE);
        return folder;
    }
}

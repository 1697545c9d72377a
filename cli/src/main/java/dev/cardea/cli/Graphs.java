package dev.cardea.cli;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.cli.console.Console;
import dev.cardea.store.StoreProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.configuration2.Configuration;
import org.jspecify.annotations.Nullable;

/** Graphs that a command creates, and may remove again. */
final class Graphs {
    /** Work in a folder that is removed afterwards. */
    @FunctionalInterface
    interface FolderWork {
        void run(Path folder) throws IOException;
    }

    private Graphs() {}

    /** Opens or creates a graph and changes it. If that fails, a graph that was created for it is removed, with the folders that were made. */
    static <R> R createOrChange(String graph, Function<CardeaGraph, R> change) throws IOException {
        Configuration configuration = CardeaFactory.configuration(graph);
        Path folder = folder(configuration);
        List<Path> missing = new ArrayList<>();
        for (Path path = folder;
                path != null && Files.notExists(path, LinkOption.NOFOLLOW_LINKS);
                path = path.getParent()) {
            missing.add(path);
        }
        boolean isNew = isUnused(folder);
        // If it cannot be opened, the folder may be another process's by now.
        CardeaGraph open = CardeaFactory.open(configuration);
        boolean isChanged = false;
        try (open) {
            R result = change.apply(open);
            isChanged = true;
            return result;
        } finally {
            if (!isChanged && isNew && folder != null && Files.isDirectory(folder)) {
                MoreFiles.deleteDirectoryContents(folder.toRealPath(), RecursiveDeleteOption.ALLOW_INSECURE);
                for (Path made : missing) {
                    if (isEmptyFolder(made)) {
                        Files.delete(made);
                    }
                }
            }
        }
    }

    /** Opens or creates a graph, and says if it created one, since a mistyped name would look like lost data. */
    static CardeaGraph openOrCreate(String graph, Console console) {
        Configuration configuration = CardeaFactory.configuration(graph);
        Path folder = folder(configuration);
        boolean wasUnused = isUnused(folder);
        CardeaGraph open = CardeaFactory.open(configuration);
        if (wasUnused && !isUnused(folder)) {
            console.say("Created the empty graph " + graph);
        }
        return open;
    }

    static void inTemporaryFolder(FolderWork work) throws IOException {
        Path folder = Files.createTempDirectory("cardea-");
        try {
            work.run(folder);
        } finally {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private static @Nullable Path folder(Configuration configuration) {
        String directory = configuration.getString(StoreProvider.DIRECTORY.key());
        return directory == null ? null : Path.of(directory).toAbsolutePath();
    }

    private static boolean isUnused(@Nullable Path folder) {
        return folder != null && (Files.notExists(folder, LinkOption.NOFOLLOW_LINKS) || isEmptyFolder(folder));
    }

    private static boolean isEmptyFolder(Path path) {
        String[] content = path.toFile().list();
        return content != null && content.length == 0;
    }
}

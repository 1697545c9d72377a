package dev.cardea;

import com.google.common.base.Joiner;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.backup.Backups;
import dev.cardea.config.PropertiesFile;
import dev.cardea.config.Settings;
import dev.cardea.engine.EngineOptions;
import dev.cardea.engine.Stores;
import dev.cardea.settings.GraphSettings;
import dev.cardea.store.StoreProvider;
import dev.cardea.structure.StandardGraph;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** Opens graphs. TinkerPop's {@code GraphFactory} finds it through {@code gremlin.graph=dev.cardea.CardeaFactory}. */
public final class CardeaFactory {
    private static final String IN_MEMORY = "inmemory";
    private static final String ON_DISK = "berkeleyje";

    private CardeaFactory() {}

    /**
     * Opens a graph, creating it if it is missing.
     *
     * @param graph a properties file, a data folder, {@code berkeleyje:FOLDER} or {@code inmemory}
     */
    public static CardeaGraph open(String graph) {
        return open(configuration(graph));
    }

    /** Opens a graph, creating it if it is missing. Relative paths start at the working directory. */
    public static CardeaGraph open(Configuration configuration) {
        return new StandardGraph(configuration);
    }

    /** Starts a graph's settings in code. */
    public static Builder build() {
        return new Builder();
    }

    /** Settings given one by one. Relative paths start at the working directory. */
    public static final class Builder {
        private final Map<String, Object> settings =
                new LinkedHashMap<>(Map.of(Graph.GRAPH, CardeaFactory.class.getName()));

        private Builder() {}

        /** @param value taken as its text; an array or a collection is a list */
        @CanIgnoreReturnValue
        public Builder set(String key, Object value) {
            Object items = value instanceof Object[] array ? Arrays.asList(array) : value;
            settings.put(
                    key, items instanceof Collection<?> list ? Joiner.on(',').join(list) : value.toString());
            return this;
        }

        public CardeaGraph open() {
            return CardeaFactory.open(new MapConfiguration(new LinkedHashMap<>(settings)));
        }
    }

    /** Like {@link #open(String)}, but refuses a data folder that is missing or empty, and creates nothing. */
    public static CardeaGraph openExisting(String graph) {
        Configuration configuration = configuration(graph);
        Settings settings = GraphSettings.check(configuration, ignored -> {});
        if (Stores.provider(settings).persistent()) {
            Path folder = settings.get(StoreProvider.DIRECTORY);
            String[] content = folder.toFile().list();
            if (content == null || content.length == 0) {
                throw new ConfigurationException("There is no graph in " + folder);
            }
        }
        return open(configuration);
    }

    /**
     * Makes a graph of a backup, in a data folder that is missing or empty. It shares no search index with the original.
     *
     * @param graph as for {@link #open(String)}
     */
    public static void restore(Path backup, String graph) {
        restore(backup, configuration(graph));
    }

    /** Like {@link #restore(Path, String)}. */
    public static void restore(Path backup, Configuration configuration) {
        Backups.restore(backup, Settings.of(configuration));
    }

    /** The settings that {@link #open(String)} would use, to look at or add to. */
    public static Configuration configuration(String graph) {
        if (Files.isRegularFile(Path.of(graph))) {
            return PropertiesFile.read(Path.of(graph));
        }
        if (graph.isBlank() || graph.toLowerCase(Locale.ROOT).endsWith(".properties")) {
            throw new ConfigurationException("There is no file '" + graph + "'");
        }
        Configuration configuration = new BaseConfiguration();
        configuration.setProperty(Graph.GRAPH, CardeaFactory.class.getName());
        // A drive letter is no backend.
        Matcher shorthand = Pattern.compile("([a-z]{2,}):(.*)").matcher(graph);
        if (graph.equals(IN_MEMORY)) {
            configuration.setProperty(EngineOptions.BACKEND.key(), IN_MEMORY);
        } else {
            configuration.setProperty(EngineOptions.BACKEND.key(), shorthand.matches() ? shorthand.group(1) : ON_DISK);
            configuration.setProperty(StoreProvider.DIRECTORY.key(), shorthand.matches() ? shorthand.group(2) : graph);
        }
        return configuration;
    }
}

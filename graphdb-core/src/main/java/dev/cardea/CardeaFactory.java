package dev.cardea;

import dev.cardea.config.PropertiesFile;
import dev.cardea.config.Settings;
import dev.cardea.engine.EngineOptions;
import dev.cardea.engine.Stores;
import dev.cardea.store.StoreProvider;
import dev.cardea.structure.StandardGraph;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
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

    /** Like {@link #open(String)}, but refuses a data folder that is missing or empty, and creates nothing. */
    public static CardeaGraph openExisting(String graph) {
        Configuration configuration = configuration(graph);
        Settings settings = Settings.of(configuration);
        if (Stores.provider(settings).persistent()) {
            Path folder = settings.get(StoreProvider.DIRECTORY);
            String[] content = folder.toFile().list();
            if (content == null || content.length == 0) {
                throw new ConfigurationException("There is no graph in " + folder);
            }
        }
        return open(configuration);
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

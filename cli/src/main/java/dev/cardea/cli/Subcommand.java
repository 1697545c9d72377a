package dev.cardea.cli;

import dev.cardea.cli.console.Console;
import java.io.IOException;

/** One command, such as {@code query}. Picocli's annotations name it and fill its fields before it runs. */
interface Subcommand {
    /** How every command describes its GRAPH. */
    String GRAPH = "A data folder or a properties file.";

    /** For the commands that also work on a graph that is served. */
    String GRAPH_OR_SERVER = "A data folder, a properties file, or ws://[USER@]HOST:PORT.";

    /** Does the job, or throws an exception whose message says why it could not. */
    void run(Console console) throws IOException;
}

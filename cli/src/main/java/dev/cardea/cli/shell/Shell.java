package dev.cardea.cli.shell;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterators;
import dev.cardea.CardeaException;
import dev.cardea.cli.console.Console;
import dev.cardea.cli.console.Failures;
import dev.cardea.cli.results.ResultFormat;
import dev.cardea.cli.session.Session;
import dev.cardea.text.GremlinText;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/** Runs what a user enters: Gremlin, or a command that starts with a colon. */
public final class Shell {
    static final ImmutableMap<String, String> COMMANDS = ImmutableMap.of(
            ":commit", "Make this transaction's writes permanent",
            ":rollback", "Undo them",
            ":schema", "Show the declared schema and the indexes",
            ":profile", "Run the query after it, and show each step's time and indexes",
            ":format", "Print results as table, lines, json or csv",
            ":help", "Show this list",
            ":quit", "Leave, as Ctrl-D does; what is not committed is undone");

    /** What newcomers try without a colon. */
    private static final ImmutableSet<String> BARE_COMMANDS = ImmutableSet.of("help", "exit", "quit");

    private final Session session;
    private final Console console;
    private ResultFormat format;
    private boolean hasQuit;

    public Shell(Session session, Console console, ResultFormat format) {
        this.session = session;
        this.console = console;
        this.format = format;
    }

    /** Runs the entries on standard input. The first failure ends it, so that no later line commits half a job. */
    public void runScript() throws IOException {
        LineNumberReader lines = new LineNumberReader(new InputStreamReader(console.in(), UTF_8.newDecoder()));
        StringBuilder entry = new StringBuilder();
        int firstLine = 1;
        for (String line = lines.readLine(); line != null && !hasQuit; line = lines.readLine()) {
            // A line that starts with a dot goes on with the traversal above it.
            if (!line.stripLeading().startsWith(".") && isComplete(entry.toString())) {
                runFromScript(entry.toString(), firstLine);
                entry.setLength(0);
                firstLine = lines.getLineNumber();
            }
            entry.append(line).append('\n');
        }
        if (!hasQuit) {
            runFromScript(entry.toString(), firstLine);
        }
        leave();
    }

    private void runFromScript(String entry, int firstLine) throws IOException {
        try {
            run(entry);
        } catch (RuntimeException failure) {
            throw new CardeaException(
                    "In the entry from line " + firstLine + ": " + Failures.describe(failure), failure);
        }
    }

    /** Whether the entry can run, or needs more lines. */
    static boolean isComplete(String entry) {
        String text = entry.strip();
        if (text.startsWith(":")) {
            return !text.startsWith(":profile") || GremlinText.isComplete(text.substring(":profile".length()));
        }
        return text.isEmpty() || GremlinText.isComplete(text);
    }

    void run(String entry) throws IOException {
        String text = entry.strip();
        if (text.startsWith(":") || BARE_COMMANDS.contains(text)) {
            List<String> words =
                    Splitter.on(CharMatcher.whitespace()).limit(2).trimResults().splitToList(text);
            runCommand(words.get(0), words.size() > 1 ? words.get(1) : "");
        } else if (!text.isEmpty()) {
            session.run(text, results -> format.print(cancellable(results), console.out()));
        }
    }

    boolean hasQuit() {
        return hasQuit;
    }

    void leave() {
        if (session.hasUncommittedWrites()) {
            session.rollback();
            console.say("Rolled back the writes that were not committed; :commit keeps them.");
        }
    }

    private void runCommand(String command, String argument) throws IOException {
        switch (command) {
            case ":commit" -> {
                session.commit();
                console.say("Committed.");
            }
            case ":rollback" -> {
                session.rollback();
                console.say("Rolled back.");
            }
            case ":schema" -> print(session.describeSchema().stripTrailing());
            case ":profile" -> {
                checkArgument(!argument.isEmpty(), ":profile needs a query after it, such as :profile g.V().count()");
                // On a line of its own, since the query may end in a comment.
                session.run(
                        CharMatcher.is(';').trimTrailingFrom(argument) + "\n.profile()",
                        results -> ResultFormat.LINES.print(results, console.out()));
            }
            case ":format" ->
                format = Enums.getIfPresent(ResultFormat.class, Ascii.toUpperCase(argument))
                        .toJavaUtil()
                        .orElseThrow(() ->
                                new IllegalArgumentException(":format needs one of " + List.of(ResultFormat.values())));
            case ":help", ":h", ":?", "help" ->
                print(COMMANDS.entrySet().stream()
                        .map(help -> Strings.padEnd(help.getKey(), 11, ' ') + help.getValue())
                        .collect(Collectors.joining(
                                "\n",
                                "Enter Gremlin, such as g.V().limit(5), or keep a result with name = g.V().limit(5)\n",
                                "")));
            case ":quit", ":q", ":exit", ":x", "exit", "quit" -> hasQuit = true;
            default -> throw new IllegalArgumentException("There is no command " + command + "; :help lists them");
        }
    }

    private void print(String text) throws IOException {
        console.out().write(text + "\n");
        console.out().flush();
    }

    /** Steps notice an interrupt, but a stored result that is being printed has none. */
    private static Iterator<?> cancellable(Iterator<?> results) {
        return Iterators.transform(results, result -> {
            if (Thread.interrupted()) {
                throw new TraversalInterruptedException();
            }
            return result;
        });
    }
}

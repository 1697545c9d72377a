package dev.cardea.cli.shell;

import dev.cardea.cli.console.Console;
import dev.cardea.cli.console.Failures;
import dev.cardea.cli.session.Session;
import java.io.IOException;
import java.nio.file.Path;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

/** The shell on a terminal: editing, history and completion. A failure or Ctrl-C ends one entry, never the shell. */
public final class Prompt {
    private final Shell shell;
    private final Session session;
    private final Console console;
    private final Terminal terminal;
    private final LineReader reader;

    /** The thread to interrupt, while it runs an entry. An interrupt at any other time would break the terminal. */
    private @Nullable Thread running;

    public Prompt(Shell shell, Session session, Console console, Terminal terminal, Path history) {
        this.shell = shell;
        this.session = session;
        this.console = console;
        this.terminal = terminal;
        this.reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .appName("cardea")
                .parser(new EntryParser())
                .completer(new Completions(session))
                .variable(LineReader.HISTORY_FILE, history)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P.> ")
                // Otherwise "!" recalls history and backslashes vanish.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .build();
    }

    public void run() {
        terminal.handle(Terminal.Signal.INT, signal -> cancel());
        console.say("Enter Gremlin, or :help. Writes last once you :commit them.");
        try {
            while (!shell.hasQuit()) {
                try {
                    runEntry(reader.readLine(session.hasUncommittedWrites() ? "cardea*> " : "cardea> "));
                } catch (UserInterruptException dropped) {
                    // Ctrl-C at the prompt gives a fresh one.
                }
            }
        } catch (EndOfFileException controlD) {
            // The same as :quit.
        }
        shell.leave();
    }

    private void runEntry(String entry) {
        boolean hadWrites = session.hasUncommittedWrites();
        setRunning(Thread.currentThread());
        try {
            shell.run(entry);
        } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError failure) {
            console.say(Failures.describe(failure));
            if (hadWrites && !session.hasUncommittedWrites()) {
                console.say("The transaction was rolled back, with its earlier writes.");
            }
        } finally {
            setRunning(null);
            Thread.interrupted();
        }
    }

    private synchronized void setRunning(@Nullable Thread thread) {
        running = thread;
    }

    private synchronized void cancel() {
        if (running != null) {
            running.interrupt();
        }
    }
}

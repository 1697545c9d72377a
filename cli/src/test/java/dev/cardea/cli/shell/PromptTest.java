package dev.cardea.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.CardeaFactory;
import dev.cardea.cli.console.Console;
import dev.cardea.cli.results.ResultFormat;
import dev.cardea.cli.session.Session;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.LineDisciplineTerminal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Types at the shell through JLine's own software terminal. */
class PromptTest {
    @TempDir
    Path folder;

    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final Session session = Session.open("inmemory", CardeaFactory::open);
    private LineDisciplineTerminal terminal;
    private Thread shell;

    @BeforeEach
    void start() throws IOException {
        terminal = new LineDisciplineTerminal("test", "xterm", screen, UTF_8);
        terminal.setSize(Size.of(200, 50));
        Console console = new Console(InputStream.nullInputStream(), out, new PrintWriter(err), true, false);
        shell =
                new Thread(new Prompt(
                        new Shell(session, console, ResultFormat.LINES),
                        session,
                        console,
                        terminal,
                        folder.resolve("history"))::run);
        shell.start();
    }

    @AfterEach
    void stop() throws Exception {
        type(":quit\r");
        shell.join();
        terminal.close();
        session.close();
    }

    /** Types once the prompt waits for keys, as a person does. */
    private void type(String keys) throws Exception {
        await(() -> isIn("readLine") && isIn("readCharacter"));
        terminal.processInputBytes(keys.getBytes(UTF_8));
    }

    private boolean isIn(String method) {
        return Stream.of(shell.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals(method));
    }

    private void expect(StringWriter stream, String text) throws InterruptedException {
        await(() -> stream.toString().contains(text));
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(5);
        }
    }

    @Test
    void tabCompletesStepsLabelsKeysAndVariables() throws Exception {
        type("g.addV('person').property('nickname','al').iterate(); wanted = 'al'\r");
        expect(out, "al\n");

        type("g.V().hasLab\t'per\t').has('nickn\t', withi\twan\t)).valueM\t)\r");

        expect(out, "{nickname=[al]}\n");
        assertThat(screen.toString(UTF_8)).contains("cardea*> ");
        assertThat(folder.resolve("history"))
                .content()
                .contains("g.V().hasLabel('person').has('nickname', within(wanted)).valueMap()");
    }

    @Test
    void anEntryMaySpanLinesAndIsRemembered() throws Exception {
        type("g.inject('a\\\\b!',\r'c').\rfold()\r");
        expect(out, "[a\\b!, c]\n");

        type("\u0010\r");

        expect(out, "[a\\b!, c]\n[a\\b!, c]\n");
        assertThat(err.toString()).hasLineCount(1);
    }

    @Test
    void controlCEndsTheQueryAndKeepsTheShellAndItsWrites() throws Exception {
        type("g.addV('a').as('v').addE('loop').to('v').label()\r");
        expect(out, "loop\n");
        type("g.V().repeat(out()).until(hasLabel('never'))\r");
        await(() -> isIn("processNextStart"));

        terminal.raise(Terminal.Signal.INT);

        expect(err, "Cancelled\n");
        type("g.V().count()\r");
        expect(out, "loop\n1\n");
        assertThat(err.toString()).doesNotContain("rolled back");
    }

    @Test
    void halfAStatementIsNeverLeftToCommit() throws Exception {
        type("g.addV('first').label()\r");
        expect(out, "first\n");

        type("g.addV('half').fail('no')\r");
        expect(err, "The transaction was rolled back");

        type("g.V().count()\r");
        expect(out, "first\n0\n");
        assertThat(screen.toString(UTF_8)).contains("cardea*> ");
    }
}

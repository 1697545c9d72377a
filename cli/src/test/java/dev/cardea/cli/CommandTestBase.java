package dev.cardea.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Runs command lines in this process, on files in a temporary folder. */
abstract class CommandTestBase {
    static final String PEOPLE = "~id,~label,name,age:int\n1,person,ann,30\n2,person,Zoë,4\n";
    static final String KNOWS = "~id,~from,~to,~label,since:int\n7,1,2,knows,2020\n";

    @TempDir
    Path folder;

    record Outcome(int status, String out, String err) {
        /** Standard output, of a command that must succeed. */
        String answer() {
            assertThat(status).as(err).isZero();
            return out;
        }

        /** The message of a command that must fail with one line and no result. */
        String failure() {
            assertThat(status).as(out).isNotZero();
            assertThat(out).isEmpty();
            assertThat(err).startsWith("cardea: ").doesNotContain("Exception").hasLineCount(1);
            return err;
        }
    }

    static Outcome cardea(Object... arguments) {
        return withInput("", arguments);
    }

    static Outcome withInput(String input, Object... arguments) {
        return withInput(input.getBytes(UTF_8), arguments);
    }

    static Outcome withInput(byte[] input, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Console console = new Console(new ByteArrayInputStream(input), out, new PrintWriter(err), false, false);
        int status =
                Main.run(console, Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new Outcome(status, out.toString(), err.toString());
    }

    /** Waits until a process that serves has written its address into a file. */
    static String awaitAddress(Process server, Path log) throws IOException, InterruptedException {
        while (true) {
            boolean isAlive = server.isAlive();
            String printed = new String(Files.readAllBytes(log), UTF_8);
            Matcher address = Pattern.compile("(ws://\\S+) .*\n").matcher(printed);
            if (address.find()) {
                return address.group(1);
            }
            assertThat(isAlive).as(printed).isTrue();
            Thread.sleep(20);
        }
    }

    Path file(String name, String content) {
        try {
            return Files.writeString(folder.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A folder with two people, one of whom knows the other. */
    Path smallGraph() {
        Path graph = folder.resolve("graph");
        cardea("import", graph, file("knows.csv", KNOWS), file("people.csv", PEOPLE))
                .answer();
        return graph;
    }
}

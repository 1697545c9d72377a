package dev.cardea.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Locale;

/**
 * The streams of one run of the command.
 *
 * @param out results, and nothing else; it throws once nobody reads it
 * @param isInteractive whether {@code in} and {@code out} are a terminal
 * @param showsProgress whether {@code err} is a terminal
 */
public record Console(InputStream in, Writer out, PrintWriter err, boolean isInteractive, boolean showsProgress) {
    /** This process's streams, in UTF-8. Java 17 cannot ask which are terminals, so {@code bin/cardea} lists their numbers. */
    public static Console system() {
        String terminals = System.getProperty("cardea.terminals", "");
        return new Console(
                System.in,
                new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8), 1 << 16),
                new PrintWriter(System.err, true, UTF_8),
                terminals.startsWith("01"),
                terminals.endsWith("2"));
    }

    /** Tells the user something that is not a result, on one line. */
    public void say(String message) {
        err.println(printable(message));
        err.flush();
    }

    /** The text with line ends and other control characters spelled out, so that a terminal obeys none of them. */
    public static String printable(String text) {
        StringBuilder printable = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (!Character.isISOControl(next)) {
                printable.append(next);
            } else if ("\n\r\t".indexOf(next) >= 0) {
                printable.append(next == '\n' ? "\\n" : next == '\r' ? "\\r" : "\\t");
            } else {
                printable.append(String.format(Locale.ROOT, "\\u%04x", (int) next));
            }
        }
        return printable.toString();
    }
}

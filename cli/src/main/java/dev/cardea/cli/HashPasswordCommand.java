package dev.cardea.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import dev.cardea.cli.console.Console;
import dev.cardea.server.access.Passwords;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Objects;
import picocli.CommandLine.Command;

@Command(
        name = "hash-password",
        description = "Read a password from standard input, and print its hash for the server's settings.")
final class HashPasswordCommand implements Subcommand {
    @Override
    public void run(Console console) throws IOException {
        java.io.Console terminal = console.isInteractive() ? System.console() : null;
        String password = terminal != null
                ? new String(Objects.requireNonNullElse(terminal.readPassword("Password: "), new char[0]))
                : Strings.nullToEmpty(new BufferedReader(new InputStreamReader(console.in(), UTF_8)).readLine());
        console.out().write(Passwords.hash(password) + "\n");
    }
}

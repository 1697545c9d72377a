package dev.cardea.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.cardea.cli.console.Console;
import dev.cardea.cli.console.Failures;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The entry point. */
@Command(
        name = "cardea",
        description = "A transactional graph database for Apache TinkerPop.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        sortSynopsis = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        scope = ScopeType.INHERIT)
public final class Main {
    /** In the order of {@code --help}. */
    private static final List<Class<? extends Subcommand>> COMMANDS = List.of(
            DemoCommand.class,
            ImportCommand.class,
            QueryCommand.class,
            ShellCommand.class,
            SchemaCommand.class,
            ServeCommand.class,
            HashPasswordCommand.class,
            ExportCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            CheckCommand.class);

    private static final int FAILED = 1;
    private static final int MISUSED = 2;

    /** What a shell reports for a process that SIGPIPE ended. */
    private static final int PIPE_CLOSED = 141;

    /** On a newer Java, Lucene remarks on it at every start. The field keeps the logger, and so its level, alive. */
    private static final Logger LUCENE_LOG = Logger.getLogger("org.apache.lucene");

    private Main() {}

    public static void main(String[] arguments) {
        LUCENE_LOG.setLevel(Level.SEVERE);
        System.exit(run(Console.system(), arguments));
    }

    /** Runs one command line and returns the exit status. */
    public static int run(Console console, String... arguments) {
        try {
            execute(console, withHelpAsOption(arguments));
            console.out().flush();
            return 0;
        } catch (ParameterException misuse) {
            console.say("cardea: " + Failures.describe(misuse) + "; see "
                    + misuse.getCommandLine().getCommandSpec().qualifiedName() + " --help");
            return MISUSED;
        } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError failure) {
            if (Failures.isBrokenPipe(failure)) {
                return PIPE_CLOSED;
            }
            console.say("cardea: " + Failures.describe(failure));
            if (Boolean.getBoolean("cardea.debug")) {
                failure.printStackTrace(console.err());
            }
            return FAILED;
        }
    }

    /** Turns {@code help query} into {@code query --help}, and an empty line into {@code --help}. */
    private static String[] withHelpAsOption(String[] arguments) {
        return arguments.length == 0 || arguments[0].equals("help")
                ? Stream.concat(Stream.of(arguments).skip(1), Stream.of("--help"))
                        .toArray(String[]::new)
                : arguments;
    }

    private static void execute(Console console, String[] arguments) throws IOException {
        // Or picocli would load Groovy, which is there for the server.
        System.setProperty("picocli.disable.closures", "true");
        CommandLine parser = new CommandLine(new Main());
        // Reading a command's options takes reflection, so only the one that is asked for is read.
        List<Class<? extends Subcommand>> named = COMMANDS.stream()
                .filter(command -> command.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        (named.isEmpty() ? COMMANDS : named).forEach(parser::addSubcommand);
        if (named.isEmpty() && !arguments[0].startsWith("-")) {
            throw new ParameterException(parser, "There is no command '" + arguments[0] + "'");
        }
        parser.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true).setOut(new PrintWriter(console.out()));
        CommandLine.ParseResult parsed = parser.parseArgs(arguments);
        if (CommandLine.printHelpIfRequested(parsed)) {
            return;
        }
        if (!parsed.hasSubcommand()) {
            throw new ParameterException(parser, "A command is missing");
        }
        ((Subcommand) parsed.subcommand().commandSpec().userObject()).run(console);
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            return new String[] {
                "cardea "
                        + Resources.toString(Resources.getResource(Main.class, "VERSION"), UTF_8)
                                .strip()
            };
        }
    }
}

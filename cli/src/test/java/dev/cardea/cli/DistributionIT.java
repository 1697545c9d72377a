package dev.cardea.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import com.google.common.io.MoreFiles;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.example.GraphOfTheGods;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the zip as a user does, in real processes. */
class DistributionIT extends CommandTestBase {
    @TempDir
    static Path installed;

    private static Path home;
    private static Path link;

    private final Map<String, String> environment =
            new HashMap<>(Map.of("JAVA_HOME", System.getProperty("java.home"), "LC_ALL", "C"));
    private final List<Process> started = new ArrayList<>();

    @BeforeAll
    static void unzipBehindASymlinkInAPathWithSpaces() throws IOException {
        Path parent = installed.resolve("my tools (new)");
        try (java.nio.file.FileSystem zip = FileSystems.newFileSystem(
                        Path.of(System.getProperty("cardea.zip")), Map.of("enablePosixFileAttributes", true));
                Stream<Path> entries = Files.walk(zip.getPath("/"))) {
            for (Path entry : entries.filter(Files::isRegularFile).toList()) {
                Path target = parent.resolve(entry.toString().substring(1));
                Files.createDirectories(target.getParent());
                Files.copy(entry, target);
                Files.setPosixFilePermissions(target, Files.getPosixFilePermissions(entry));
            }
        }
        home = Iterables.getOnlyElement(List.of(parent.toFile().listFiles())).toPath();
        link = Files.createSymbolicLink(installed.resolve("cardea"), installed.relativize(home.resolve("bin/cardea")));
    }

    @AfterEach
    void endProcesses() throws InterruptedException {
        for (Process process : started) {
            process.destroyForcibly().waitFor();
        }
    }

    private Process start(Path script, Object... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(script), Stream.of(arguments))
                        .map(Object::toString)
                        .toList())
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment().put("PATH", folder + File.pathSeparator + System.getenv("PATH"));
        started.add(builder.start());
        return Iterables.getLast(started);
    }

    private Outcome run(Object... arguments) throws Exception {
        return finish(start(link, arguments));
    }

    private Outcome finish(Process process) throws Exception {
        int status = process.waitFor();
        return new Outcome(status, Files.readString(folder.resolve("out")), Files.readString(folder.resolve("err")));
    }

    @Test
    void importsAndAnswersQuietlyWithAGoodOrADamagedClassArchive() throws Exception {
        file("people.csv", PEOPLE);
        file("knows.csv", KNOWS);
        Outcome expected = new Outcome(0, "Zoë\n", "");
        String query = "g.V().has('name','ann').out('knows').values('name')";

        assertThat(run("import", "my graph", "people.csv", "knows.csv"))
                .isEqualTo(new Outcome(0, "", "Imported 2 vertices and 1 edge into my graph\n"));
        assertThat(run("query", "my graph", query)).isEqualTo(expected);

        // There is one for each Java that has run.
        List<Path> archives = MoreFiles.listFiles(home.resolve("cache"));
        assertThat(archives)
                .isNotEmpty()
                .allSatisfy(archive -> assertThat(archive).isNotEmptyFile());
        for (Path archive : archives) {
            Files.move(archive, folder.resolve(archive.getFileName()));
            Files.writeString(archive, "from another Java");
        }
        assertThat(run("query", "my graph", query)).isEqualTo(expected);
        for (Path archive : archives) {
            Files.move(folder.resolve(archive.getFileName()), archive, StandardCopyOption.REPLACE_EXISTING);
        }
        assertThat(home.resolve("conf/cardea-berkeleyje.properties")).exists();
    }

    /** The newest of the Java that runs the tests and those installed beside it. */
    private static Path newestJava() throws IOException {
        Path own = Path.of(System.getProperty("java.home"));
        Path newest = own;
        int highest = Runtime.version().feature();
        for (Path other : MoreFiles.listFiles(own.getParent())) {
            if (Files.isExecutable(other.resolve("bin/java")) && Files.isRegularFile(other.resolve("release"))) {
                Matcher version =
                        Pattern.compile("JAVA_VERSION=\"(\\d+)").matcher(Files.readString(other.resolve("release")));
                if (version.find() && Integer.parseInt(version.group(1)) > highest) {
                    highest = Integer.parseInt(version.group(1));
                    newest = other;
                }
            }
        }
        return newest;
    }

    @Test
    void theNewestJavaSearchesAndServesWithoutWarnings() throws Exception {
        environment.put("JAVA_HOME", newestJava().toString());
        try (CardeaGraph graph = CardeaFactory.open(folder.resolve("gods").toString())) {
            GraphOfTheGods.load(graph);
        }

        Process server = start(link, "serve", "gods", "--port=0");
        String at = awaitAddress(server, folder.resolve("err"));
        String found = cardea("query", at, "g.E().has('reason', textContains('waves')).outV().values('name')")
                .answer();
        server.destroy();
        Outcome served = finish(server);

        assertThat(found).isEqualTo("neptune\n");
        assertThat(served.status()).isEqualTo(143);
        assertThat(served.err()).startsWith("Serving Gremlin").doesNotContain("WARNING", "INFO");
    }

    @Test
    void aJavaThatIsTooOldIsNamed() throws Exception {
        Files.createDirectory(folder.resolve("bin"));
        assertThat(file("bin/java", "#!/bin/sh\necho \"Unrecognized option: $1\" >&2; exit 1\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        environment.put("JAVA_HOME", folder.toString());

        assertThat(run("--version").failure()).contains("bin/java", "Java 17 or later");
    }

    @ParameterizedTest
    @CsvSource({"LC_ALL, C", "LANG, xx_XX.UTF-8"})
    void accentsSurviveALocaleThatIsAsciiOrMissing(String variable, String locale) throws Exception {
        environment.remove("LC_ALL");
        environment.put(variable, locale);
        // Through a file, since this JVM's own locale may garble an argument.
        Path script = file("ask", "\"$1\" query inmemory \"g.inject('Zoë').toUpper()\"");

        assertThat(finish(start(Path.of("sh"), script, link)).answer()).isEqualTo("ZOË\n");
    }

    @Test
    void theListOfLicencesNamesEveryJarAndNoOther() throws IOException {
        String list = Files.readString(home.resolve("licenses/README.md"));
        List<String> jars = List.of(home.resolve("lib").toFile().list());
        List<String> starts = Pattern.compile("`([\\w-]+)\\*`")
                .matcher(list)
                .results()
                .map(name -> name.group(1))
                .toList();

        assertThat(jars).allMatch(jar -> starts.stream().anyMatch(jar::startsWith));
        assertThat(starts).allMatch(start -> jars.stream().anyMatch(jar -> jar.startsWith(start)));
        assertThat(Pattern.compile("]\\(([^)#]+)").matcher(list).results())
                .isNotEmpty()
                .allSatisfy(text -> assertThat(home.resolve("licenses").resolve(text.group(1)))
                        .isNotEmptyFile());
    }

    @Test
    void aFolderThatAnotherProcessUsesIsRefused() throws Exception {
        Path graph = smallGraph();
        try (CardeaGraph inUse = CardeaFactory.open(graph.toString())) {
            assertThat(run("query", graph, "g.V().drop()").failure()).contains(graph.toString(), "another process");

            assertThat(inUse.traversal().V().count().next()).isEqualTo(2);
        }
    }

    @Test
    void anImportThatIsKilledWhileItWritesIsWholeOrAbsent() throws Exception {
        Path graph = smallGraph();
        int rows = 60_000;
        Path many = file(
                "many.csv",
                IntStream.range(10, 10 + rows)
                        .mapToObj(i -> i + ",x," + "n".repeat(100) + i)
                        .collect(Collectors.joining("\n", "~id,~label,name\n", "\n")));
        long before = bytesIn(graph);

        Process process = start(link, "import", graph, many);
        while (process.isAlive() && bytesIn(graph) < before + 1_000_000) {
            Thread.sleep(2);
        }
        // The script has become Java, so there is no child left to finish the job.
        assertThat(process.children()).isEmpty();
        process.destroyForcibly().waitFor();

        assertThat(bytesIn(graph)).isGreaterThan(before + 1_000_000);
        assertThat(cardea("query", graph, "g.V().union(count(), values('name').count())")
                        .answer())
                .isIn("2\n2\n", (rows + 2 + "\n").repeat(2));
    }

    private static long bytesIn(Path folder) {
        return Streams.stream(com.google.common.io.Files.fileTraverser().breadthFirst(folder.toFile()))
                .mapToLong(File::length)
                .sum();
    }

    @Test
    void aCheckoutIsBuiltOnlyWhenItsSourcesAreNewerThanTheBuild() throws Exception {
        Path checkout = folder.resolve("my checkout");
        Path source = Files.createDirectories(checkout.resolve("cli/src/main"));
        Files.createFile(checkout.resolve("pom.xml"));
        Files.createFile(checkout.resolve("cli/pom.xml"));
        Path script = Files.copy(
                home.resolve("bin/cardea"),
                Files.createDirectory(checkout.resolve("bin")).resolve("cardea"),
                StandardCopyOption.COPY_ATTRIBUTES);
        // Maven's stand-in leaves what the real build has left.
        Path maven = file(
                "mvn",
                "#!/bin/sh\necho noise; mkdir -p cli/target; touch cli/target/cardea-1.zip\n[ -e cli/target/cardea ] || ln -s '"
                        + home + "' cli/target/cardea\n");
        assertThat(maven.toFile().setExecutable(true)).isTrue();

        Outcome first = finish(start(script, "--version"));
        Outcome second = finish(start(script, "--version"));
        Files.setLastModifiedTime(
                source, java.nio.file.attribute.FileTime.from(Instant.now().plusSeconds(5)));
        file("mvn", "#!/bin/sh\necho 'it does not compile'; exit 1\n");
        Outcome third = finish(start(script, "--version"));

        assertThat(first.err()).startsWith("Building Cardea").hasLineCount(1);
        assertThat(second).isEqualTo(new Outcome(0, first.answer(), ""));
        assertThat(third.status()).isEqualTo(1);
        assertThat(third.err()).endsWith("it does not compile\ncardea: The build failed\n");
    }
}

package dev.cardea;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import dev.cardea.elasticsearch.ElasticsearchServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Installs a copy of the checkout, and runs the README's program in a project that has only the README's dependency. */
@EnabledIfSystemProperty(named = "cardea.soak", matches = "true")
class InstalledLibraryTest {
    private static final String POM = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <groupId>example</groupId>
              <artifactId>harbour</artifactId>
              <version>1</version>
              <properties><maven.compiler.release>17</maven.compiler.release></properties>
              <dependencies>%s</dependencies>
              <build><plugins>
                <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
                <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version></plugin>
                <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version></plugin>
              </plugins></build>
            </project>
            """;

    @TempDir
    Path folder;

    @Test
    void aSeparateProjectRunsTheReadmesProgram() throws Exception {
        String repository = "-Dmaven.repo.local=" + repositoryWithoutCardea();
        run(copyOfCheckout(), "mvn", "-B", "-q", repository, "install", "-Dquick", "-Dmaven.test.skip");

        Path project = folder.resolve("harbour");
        Path sources = Files.createDirectories(project.resolve("src/main/java"));
        Files.writeString(sources.resolve("Harbour.java"), ReadmeTest.block("README.md", "java"));
        Files.writeString(project.resolve("pom.xml"), POM.replace("%s", ReadmeTest.block("README.md", "xml")));
        run(project, "mvn", "-B", "-q", repository, "compile", "dependency:build-classpath", "-Dmdep.outputFile=jars");
        List<String> jars = Splitter.on(File.pathSeparator).splitToList(Files.readString(project.resolve("jars")));

        assertThat(jars)
                .map(jar -> new File(jar).getName())
                .noneMatch(name -> name.matches("(slf4j-(?!api)|log4j|logback|elasticsearch|lucene-.*-8\\.).*"));
        assertThat(jars)
                .filteredOn(jar -> new File(jar).getName().matches("cardea-[a-z].*"))
                .hasSize(6)
                .allSatisfy(jar -> {
                    assertThat(Path.of(jar.replaceFirst("\\.jar$", "-sources.jar")))
                            .isNotEmptyFile();
                    assertThat(Path.of(jar.replaceFirst("\\.jar$", "-javadoc.jar")))
                            .isNotEmptyFile();
                });

        // On Lucene it goes without the jar that holds Elastic's code, as the page on licences says it can.
        runHarbour(project, jars.stream().filter(jar -> !jar.contains("cardea-index-elasticsearch")), "on-lucene");
        assertThat(project.resolve("on-lucene/search")).isNotEmptyDirectory();

        ElasticsearchServer server = ElasticsearchServer.shared();
        Files.write(
                project.resolve("graph.properties"),
                List.of(
                        "storage.backend=berkeleyje",
                        "storage.directory=on-elasticsearch",
                        "index.search.index-name=installed",
                        "index.search.hostname=" + server.address()));
        runHarbour(project, jars.stream(), "graph.properties");
        assertThat(server.indexes("installed")).hasSize(1);
    }

    private void runHarbour(Path project, Stream<String> jars, String graph) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = jars.reduce("target/classes", (path, jar) -> path + File.pathSeparator + jar);

        assertThat(run(project, java, "-cp", classPath, "Harbour", graph)).isEqualTo("[Patience]\n");
    }

    /** Links to all that is in the user's repository but {@code dev}, so that little is fetched and Cardea is not installed there. */
    private Path repositoryWithoutCardea() throws IOException {
        Path repository = Files.createDirectory(folder.resolve("repository"));
        for (Path group : MoreFiles.listFiles(Path.of(System.getProperty("localRepository")))) {
            if (!group.endsWith("dev")) {
                Files.createSymbolicLink(repository.resolve(group.getFileName()), group);
            }
        }
        return repository;
    }

    private Path copyOfCheckout() throws IOException {
        Path root = Path.of(System.getProperty("cardea.root"));
        Path copy = folder.resolve("checkout");
        Set<String> leftOut = Set.of(".git", "db", "node_modules", "target");
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes)
                    throws IOException {
                return leftOut.contains(directory.getFileName().toString())
                        ? FileVisitResult.SKIP_SUBTREE
                        : visitFile(directory, attributes);
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                Files.copy(file, copy.resolve(root.relativize(file)));
                return FileVisitResult.CONTINUE;
            }
        });
        return copy;
    }

    /** Standard output, of a command that must succeed. */
    private String run(Path directory, String... command) throws Exception {
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        int status = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start()
                .waitFor();
        assertThat(status)
                .as("%s%s", Files.readString(out), Files.readString(err))
                .isZero();
        return Files.readString(out);
    }
}

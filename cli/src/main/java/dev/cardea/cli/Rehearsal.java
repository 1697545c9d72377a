package dev.cardea.cli;

import static com.google.common.base.Preconditions.checkState;

import dev.cardea.cli.console.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the common commands once on a small graph, so that {@code bin/cardea} can archive the classes they load. */
public final class Rehearsal {
    private static final String SCHEMA = """
            {"compositeIndexes": [{"name": "byName", "typeClass": "org.apache.tinkerpop.gremlin.structure.Vertex",
                                   "keys": [{"propertyKey": "name"}]}],
             "mixedIndexes": [{"name": "byAge", "typeClass": "org.apache.tinkerpop.gremlin.structure.Vertex",
                               "indexBackend": "search", "keys": [{"propertyKey": "age"}]}],
             "propertyKeys": [{"key": "age", "className": "java.lang.Integer"}]}
            """;

    private Rehearsal() {}

    public static void main(String[] ignored) throws IOException {
        Graphs.inTemporaryFolder(folder -> {
            String graph = folder.resolve("graph").toString();
            Path people = Files.writeString(folder.resolve("people.csv"), "id,name,age\n1,ann,30\n2,bob,40\n");
            Path knows = Files.writeString(
                    folder.resolve("knows.csv"), "~id,~from,~to,~label,since:int\n3,1,2,knows,2020\n");
            run("import", graph, people.toString(), knows.toString());
            Path schema = Files.writeString(folder.resolve("schema.json"), SCHEMA);
            run("schema", graph, "--apply", schema.toString());
            run("query", graph, "g.V().has('people','name','ann').out('knows').count()");
            run(
                    "query",
                    graph,
                    "g.V().has('age',gt(1)).order().by('age',desc).limit(5).valueMap()",
                    "--format",
                    "table");
            run(
                    "query",
                    graph,
                    "g.V(1).repeat(both().simplePath()).times(1).dedup().path().by('name')",
                    "--format",
                    "json");
            run("query", graph, "g.addV('people').property('name','cy').iterate(); g.V().groupCount().by(label)");
        });
    }

    private static void run(String... arguments) {
        checkState(Main.run(Console.system(), arguments) == 0, "The command %s failed", arguments[0]);
    }
}

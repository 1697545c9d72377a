package dev.cardea.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.attribute.Geoshape;
import dev.cardea.loader.records.ElementCounts;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.Multiplicity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class GremlinCsvTest extends LoaderTestBase {
    private static final String PEOPLE = "~id,~label,name:String,age:Int\n1,person,ann,30\n2,person,bob,\n";
    private static final String KNOWS = "~id,~from,~to,~label,since:int\n7,1,2,knows,2020\n";

    @Test
    void filesComeInAnyOrderAndKeepTheirIds() throws IOException {
        ImportReport report = load(file("knows.csv.gz", gzip(KNOWS)), file("people.CSV", PEOPLE));

        assertThat(report.imported()).isEqualTo(new ElementCounts(2, 1));
        assertThat(describe(graph, false))
                .containsExactly(
                        "Long[1] person{age=[Integer[30]{}], name=[String[ann]{}]}",
                        "Long[2] person{name=[String[bob]{}]}",
                        "Long[7] Long[1] -knows-> Long[2]{since=[Integer[2020]]}");
    }

    @Test
    void readsEveryNeptuneType() {
        load(file("v.csv", """
                ~id,a:Bool,b:Boolean,c:Byte,d:Short,e:Int,f:Long,g:Float,h:Double,i:String,j:Date,k:Datetime,l,m\\:n:Double
                1,TRUE,false,-128,300,5,9007199254740993,0.1,1e-3,007,2020-02-29,2020-02-29T10:15+02:00,12,-Infinity
                """));

        assertThat(g.V(1).label().next()).isEqualTo("vertex");
        assertThat(g.V(1).values().toList())
                .containsExactlyInAnyOrder(
                        true,
                        false,
                        (byte) -128,
                        (short) 300,
                        5,
                        9007199254740993L,
                        0.1f,
                        0.001,
                        "007",
                        day(2020, 2, 29),
                        OffsetDateTime.parse("2020-02-29T10:15+02:00"),
                        "12",
                        Double.NEGATIVE_INFINITY);
        assertThat(values(1, "m:n")).hasSize(1);
    }

    @Test
    void listColumnsKeepEveryValueAndSetColumnsEachOnce() {
        load(file("v.csv", """
                ~id,tags:String[],marks:Int(set)[],one:String(single)
                1,red;red;a\\;b;C:\\dir,3; 1;3,x;y
                """));

        assertThat(values(1, "tags")).containsExactly("red", "red", "a;b", "C:\\dir");
        assertThat(values(1, "marks")).containsExactly(3, 1);
        assertThat(values(1, "one")).containsExactly("x;y");
    }

    @Test
    void onlyAnIdThatPrintsAsItselfBecomesALong() {
        load(file("v.csv", "~id\n3\n007\n-4\n-0\n+5\nhttps://example.org/a?b=1\n99999999999999999999\n"));

        assertThat(g.V().id().toList())
                .containsExactlyInAnyOrder(
                        3L, "007", -4L, "-0", "+5", "https://example.org/a?b=1", "99999999999999999999");
        assertThat(g.V(3).id().next()).isEqualTo(3L);
        assertThat(g.V("3").id().next()).isEqualTo(3L);
        assertThat(g.V(7).hasNext()).isFalse();
    }

    @Test
    void edgesReachVerticesThatTheGraphAlreadyHas() {
        graph.addVertex(T.id, "1");
        graph.addVertex(T.id, 2L);
        graph.tx().commit();

        load(file("knows.csv", KNOWS));

        assertThat(g.V("1").out("knows").id().toList()).containsExactly(2L);
    }

    @Test
    void generatedIdsDoNotTakeThoseOfALaterFile() {
        load(
                file("people.csv", PEOPLE),
                file("plain.csv", "~from,~to\n1,2\n2,1\n"),
                file("named.csv", "~id,~from,~to\n1,1,1\n2,2,2\n"));

        assertThat(g.E().count().next()).isEqualTo(4);
    }

    @Test
    void readsNeo4jHeaders() {
        ImportReport report = load(
                file("roles.csv", ":START_ID(Actor),roles:string[],:END_ID(Movie),:TYPE\n1,Neo;Tom,1,ACTED_IN\n"),
                file(
                        "actors.csv",
                        "actorId:ID(Actor){id-type:long},name,at:point{crs:WGS-84},skip:IGNORE,:LABEL\n1,'-K,\"{latitude:55.6, longitude:12.9}\",x,Actor;Person\n"),
                file("movies.csv", ":ID(Movie),year:int,length:duration,:LABEL\n1,1999,PT2H16M,Movie\n"));

        assertThat(g.V("Actor:1").hasLabel("Actor").out("ACTED_IN").values().toList())
                .containsExactlyInAnyOrder(1999, Duration.ofMinutes(136));
        assertThat(g.V("Actor:1").values().toList())
                .containsExactlyInAnyOrder(1L, "'-K", Geoshape.point(55.6, 12.9), "Actor", "Person");
        assertThat(g.E().values("roles").toList()).containsExactly(List.of("Neo", "Tom"));
        assertThat(report.notes()).singleElement().asString().contains("several labels");
    }

    @Test
    void aHeaderMayHaveAFileOfItsOwn() {
        load(Path.of(file("header.csv", "id:ID,n:int\n") + "," + file("part1.csv", "a,1\n") + ","
                + file("part2.csv", "b,2\n")));

        assertThat(g.V("a", "b").values("n").toList()).containsExactly(1, 2);
    }

    static Stream<Arguments> badFiles() {
        return Stream.of(
                Arguments.of("~id,age:int\n5,1\n6,x1\n", "bad.csv, line 3, column age:int: 'x1' is not an int"),
                Arguments.of("~id,age:int\n5,3000000000\n", "line 2, column age:int: '3000000000' is not an int"),
                Arguments.of("~id,age:int\n5,1.5\n", "'1.5' is not an int"),
                Arguments.of("~id,x:double\n5,5d\n", "'5d' is not a double"),
                Arguments.of("~id,x:float\n5,1e60\n", "'1e60' is not a float"),
                Arguments.of("~id,x:bigint\n5,1e999999999\n", "is not a bigint"),
                Arguments.of("~id,x:bool\n5,maybe\n", "'maybe' is not a bool"),
                Arguments.of("~id,x:date\n5,2021-02-29\n", "'2021-02-29' is not a date"),
                Arguments.of("~id,x:date\n5,43831\n", "'43831' is not a date; write it like 2024-01-31"),
                Arguments.of("~id,x:strng\n5,a\n", "line 1: the column 'x:strng' has an unknown type"),
                Arguments.of("~id,~lable\n5,a\n", "line 1: the column '~lable' is not a property's name"),
                Arguments.of("~id,a,a\n5,1,2\n", "the header has the column 'a' twice"),
                Arguments.of("~id,~from\n5,1\n", "only one end of an edge"),
                Arguments.of("~id,a\n,x\n", "line 2, column ~id: the id is missing"),
                Arguments.of(
                        "~id,a\n5,\"two\nlines\"\n1,y\n",
                        "line 4, column ~id: there is already a vertex with the id '1'"),
                Arguments.of(
                        "~id,~from,~to\n8,1,2\n8,2,1\n",
                        "line 3, column ~id: there is already an edge with the id '8'"),
                Arguments.of("~id,~from,~to\n8,1,99\n", "line 2, column ~to: there is no vertex '99'"),
                Arguments.of(
                        "~id,a,b\n5,x,y\n6,x",
                        "line 3: the row has 2 cells and the header has 3; is the file cut off?"),
                Arguments.of("~id,a\n5,x,y\n", "line 2: the row has 3 cells and the header has 2"),
                Arguments.of("~id,a\n5,x\n6,\"never clo", "line 3: a quote opens here and never closes"),
                Arguments.of("~id\n" + "x".repeat(10_001), "bad.csv, line 2: An id may have at most 10000 characters"),
                Arguments.of(
                        "~from,~to,~label\n1,2," + "x".repeat(10_001),
                        "bad.csv, line 2: A key or label may have at most"),
                Arguments.of(
                        "~from,~to,k:int,k:string\n1,2,3,x",
                        "column k:string: an edge cannot have a second value for 'k'"),
                Arguments.of(":ID,at:datetime{timezone:Asia/Tokyo}\n5,2020-01-01", "has the option timezone"),
                Arguments.of(":ID{label:Movie}\n5", "has the option label"),
                Arguments.of("~id,x:date\n5,2021-02-28 24:30\n", "is not a date"),
                Arguments.of("", "bad.csv: the file is empty"));
    }

    @ParameterizedTest
    @MethodSource("badFiles")
    void aBadFileIsNamedAndChangesNothing(String content, String message) {
        load(file("people.csv", PEOPLE));

        assertThat(refusal(file("good.csv", "~id\n100\n"), file("bad.csv", content)))
                .contains(message);
    }

    @Test
    void aCutOffArchiveIsRefused() throws IOException {
        byte[] whole = gzip(PEOPLE);

        assertThat(refusal(file("v.csv.gz", Arrays.copyOf(whole, whole.length - 4))))
                .contains("v.csv.gz, line", "cut off");
        assertThat(refusal(file("plain.csv.gz", PEOPLE))).contains("gzip");
    }

    @Test
    void whatIsNoFileIsRefused() {
        assertThat(refusal(folder.resolve("none.csv"))).isEqualTo("There is no file none.csv");
        assertThat(refusal(folder)).contains("is a folder");
        assertThat(refusal(file("v.xlsx", PEOPLE))).contains("the name must end in .csv");
    }

    @Test
    void skippedRowsAreCountedAndListed() throws IOException {
        Path list = folder.resolve("rejected.csv");

        ImportReport report = Importer.into(graph)
                .skipBad(list)
                .run(
                        file("v.csv", PEOPLE + "3,person,=cmd(),old\n1,person,twin,1\n"),
                        file("e.csv", KNOWS + "8,1,3,knows,\n"));

        assertThat(report.imported()).isEqualTo(new ElementCounts(2, 1));
        assertThat(report.skipped()).isEqualTo(3);
        assertThat(Files.readAllLines(list))
                .hasSize(4)
                .element(1)
                .asString()
                .endsWith("'old' is not an int\",3,person,'=cmd(),old");
    }

    @Test
    void noListIsLeftWhenNothingIsSkippedOrTheImportFails() {
        Path list = folder.resolve("rejected.csv");
        Path people = file("v.csv", PEOPLE);
        Path cut = file("cut.csv", "~id,a:int\n8,x\n9,\"");

        Importer.into(graph).skipBad(list).run(people);
        assertThatThrownBy(() -> Importer.into(graph).skipBad(list).run(cut)).hasMessageContaining("never closes");
        assertThatThrownBy(() -> Importer.into(graph).skipBad(people).run(people))
                .hasMessageContaining("is being imported");

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("v.csv", "cut.csv");
    }

    @Test
    void progressRisesToOne() {
        List<Double> fractions = new ArrayList<>();
        String rows =
                IntStream.range(0, 20_000).mapToObj(i -> i + "," + i).collect(Collectors.joining("\n", "id,n\n", "\n"));

        Importer.into(graph)
                .progress((fraction, elements) -> fractions.add(fraction))
                .run(file("v.csv", rows));

        assertThat(fractions).isSorted().endsWith(1.0).anyMatch(fraction -> fraction > 0.5 && fraction < 1);
    }

    @Test
    void constraintsAndIndexesHold() {
        try (CardeaManagement schema = graph.openManagement()) {
            schema.buildIndex("byName", Vertex.class)
                    .addKey(schema.makePropertyKey("name")
                            .dataType(String.class)
                            .make())
                    .unique()
                    .buildCompositeIndex();
            schema.makePropertyKey("age").dataType(Long.class).make();
            schema.makePropertyKey("tags")
                    .dataType(String.class)
                    .cardinality(VertexProperty.Cardinality.set)
                    .make();
            schema.makeEdgeLabel("knows").multiplicity(Multiplicity.MANY2ONE).make();
            schema.commit();
        }
        load(file("v.csv", PEOPLE), file("e.csv", KNOWS), file("plain.csv", "id,NAME,tags:string[]\n3,1.50,a;b;a\n"));

        assertThat(g.V().has("name", "ann").values("age").toList()).containsExactly(30L);
        assertThat(g.V().has("name", "1.50").values("tags").toList()).containsExactly("a", "b");
        assertThat(refusal(file("bad.csv", "~id,name\n8,cy\n9,ann\n"))).contains("bad.csv, line 3", "byName", "ann");
        assertThat(refusal(file("bad.csv", "~id,age:double\n8,1.5\n"))).contains("bad.csv, line 2", "'age'", "1.5");
        assertThat(refusal(file("bad.csv", "~id,name:string[]\n8,x;y\n")))
                .contains("bad.csv, line 2", "'name' is single");
        assertThat(refusal(file("bad.csv", "~from,~to,~label\n1,3,knows\n"))).contains("bad.csv, line 2", "knows");

        Path half = file("half.csv", "~id,age:int,name:string[]\n8,1,x;y\n");
        assertThat(Importer.into(graph)
                        .skipBad(folder.resolve("rejected.csv"))
                        .run(half)
                        .skipped())
                .isEqualTo(1);
        assertThat(g.V(8).hasNext()).isFalse();
    }
}

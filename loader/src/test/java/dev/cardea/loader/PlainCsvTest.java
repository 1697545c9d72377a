package dev.cardea.loader;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.cardea.loader.csv.CsvOptions;
import dev.cardea.loader.records.ElementCounts;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlainCsvTest extends LoaderTestBase {
    private static final String CLEAN = """
            id,name,born,height,active
            1,Zoë,1980-03-25,1.75,true
            2,"Bob, Jr.",1975-11-04,1234.5,false
            3,,2001-01-02,2.0,true
            """;
    private static final String SEMICOLONS = CLEAN.replace(',', ';').replace("Bob;", "Bob,");

    static Stream<String> spreadsheetForms() {
        return Stream.of(
                "\uFEFF" + CLEAN,
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace('\n', '\r'),
                CLEAN.strip(),
                CLEAN.replace("\n2", "\n\n,,,,\n   \n2") + ",,,,\n\n",
                "Staff list\n\nExported,2024-01-31\n" + CLEAN,
                "Staff list,,,,\n"
                        + CLEAN.replace("id,", "~id,")
                                .replace("born", "born:date")
                                .replace("height", "height:double")
                                .replace("active", "active:bool"),
                "sep=;\n" + SEMICOLONS,
                CLEAN.replace("id,name,", " ID , name ,"),
                CLEAN.replace(",", ", ").replace("Bob,  ", "Bob, "),
                CLEAN.replace("\n", ",\n"),
                CLEAN.replace("true", "TRUE").replace("false", "False"),
                CLEAN.replace("1234.5", "\"1,234.5\""),
                CLEAN.replace("1234.5", "1.2345E+03"),
                CLEAN.replace("\n3", "\nid,name,born,height,active\n3"),
                SEMICOLONS.replace(';', '\t'),
                SEMICOLONS.replace(';', '|'),
                SEMICOLONS.replace("1.75", "1,75").replace("1234.5", "1.234,5").replace("2.0", "2,000"),
                SEMICOLONS
                        .replace("1.75", "1,75")
                        .replace("1234.5", "1\u00A0234,5")
                        .replace("2.0", "2"),
                SEMICOLONS.replace("\"", "").replace(";", "\";\"").replaceAll("(?m)^(.+)$", "\"$1\""),
                dates("25/03/1980", "04/11/1975", "02/01/2001"),
                dates("3/25/1980", "11/4/1975 12:00 AM", "1/2/2001"),
                dates("25.03.1980", "04.11.1975", "2.1.2001 00:00"),
                dates("1980/03/25", "1975-11-04 00:00:00", "2001-01-02T00:00:00.000Z"),
                dates("25 Mar 1980", "\"November 4, 1975\"", "02-JAN-2001"));
    }

    private static String dates(String first, String second, String third) {
        return CLEAN.replace("1980-03-25", first).replace("1975-11-04", second).replace("2001-01-02", third);
    }

    @ParameterizedTest
    @MethodSource("spreadsheetForms")
    void aSpreadsheetsFormGivesTheSameGraph(String content) {
        load(new CsvOptions().vertexLabel("person"), file("people.csv", content));

        assertThat(describe(graph, false))
                .containsExactly(
                        "Long[1] person{active=[Boolean[true]{}], born=[OffsetDateTime[1980-03-25T00:00Z]{}], height=[Double[1.75]{}], name=[String[Zoë]{}]}",
                        "Long[2] person{active=[Boolean[false]{}], born=[OffsetDateTime[1975-11-04T00:00Z]{}], height=[Double[1234.5]{}], name=[String[Bob, Jr.]{}]}",
                        "Long[3] person{active=[Boolean[true]{}], born=[OffsetDateTime[2001-01-02T00:00Z]{}], height=[Double[2.0]{}]}");
    }

    static Stream<Arguments> columns() {
        return Stream.of(
                Arguments.of("1|-2", List.of(1, -2)),
                Arguments.of("1|3000000000", List.of(1L, 3000000000L)),
                Arguments.of("1|2.5|NaN", List.of(1.0, 2.5, Double.NaN)),
                Arguments.of("33.6366996765137|0.10000000000000001", List.of(33.6366996765137, 0.1)),
                Arguments.of(
                        "9007199254740993|0.5", List.of(new BigDecimal("9007199254740993"), new BigDecimal("0.5"))),
                Arguments.of("0.12345678901234567890123", List.of(new BigDecimal("0.12345678901234567890123"))),
                Arguments.of("1.0e-999", List.of(new BigDecimal("1.0e-999"))),
                Arguments.of("7|007", List.of("7", "007")),
                Arguments.of("+4912345|12E3", List.of("+4912345", "12E3")),
                Arguments.of("12345678901234567890123", List.of("12345678901234567890123")),
                Arguments.of("192.168.100.200", List.of("192.168.100.200")),
                Arguments.of("\"1,2\"|\"3,4\"", List.of("1,2", "3,4")),
                Arguments.of("NaN|inf", List.of("NaN", "inf")),
                Arguments.of("03/04/2020|soon", List.of("03/04/2020", "soon")),
                Arguments.of("2021-02-29", List.of("2021-02-29")),
                Arguments.of("true|1", List.of("true", "1")));
    }

    @ParameterizedTest
    @MethodSource("columns")
    void inferenceLosesNothing(String cells, List<Object> expected) {
        List<String> values = Splitter.on('|').splitToList(cells);
        load(file(
                "t.csv",
                IntStream.range(0, values.size())
                        .mapToObj(i -> i + "," + values.get(i))
                        .collect(Collectors.joining("\n", "id,k\n", ""))));

        assertThat(g.V().order().by(T.id).values("k").toList()).isEqualTo(expected);
    }

    @Test
    void decisionsAreReported() {
        Path file = file("people.csv", "Title\nid,zip,age,size\n1,007,30,1\n2,123,n/a,2.5\n3,010,5,\n");

        assertThat(load(file).notes())
                .containsExactly(
                        file + ": the header is on line 2, and what is above it was skipped",
                        file
                                + ": vertices, labelled 'people', ids from column id, with zip:string, age:string (line 4 has 'n/a'), size:double");
    }

    @Test
    void optionsNameTheColumnsAndTheirTypes() {
        CsvOptions options = new CsvOptions()
                .id("Code")
                .label("kind")
                .from("a")
                .to("b")
                .edgeLabel("route")
                .type("zip", "string")
                .type("tags", "int[]")
                .type("junk", "ignore")
                .nullText("n/a");

        load(
                options,
                file("r.tsv", "a\tb\tdist\nAUS\tJFK\tn/a\nJFK\tAUS\t1520\n"),
                file("p.csv", "code,kind,zip,tags,junk\nAUS,airport,787,1;2,x\nJFK,hub,114,,y\n"));

        assertThat(g.V().has("airport", "code", "AUS").values().toList()).containsExactlyInAnyOrder("AUS", "787", 1, 2);
        assertThat(g.V("AUS").bothE("route").values("dist").toList()).containsExactly(1520);
    }

    @Test
    void anEdgeListCanMakeItsVertices() {
        Path edges = file("links.csv", "Source,Target\na,b\nb,b\nb,3\n");
        assertThat(refusal(edges)).contains("line 2, column Source: there is no vertex 'a'", "--create-vertices");

        assertThat(Importer.into(graph).createVertices().run(edges).imported()).isEqualTo(new ElementCounts(3, 3));
        assertThat(g.V("b").out("links").id().toList()).containsExactlyInAnyOrder("b", 3L);
    }

    @Test
    void aTableWithoutIdsNeedsAWord() {
        Path file = file("t.csv", "country,language\nIndonesia,id\nItaly,it\n");
        assertThat(refusal(file))
                .contains(
                        "line 1: found no column of ids or of edge ends in 'country, language'",
                        "--id",
                        "--generate-vertex-ids");

        load(new CsvOptions().generateVertexIds(), file);

        assertThat(g.V().values("country").toList()).containsExactly("Indonesia", "Italy");
    }

    @Test
    void idsWithAPointStayTextUnlessTheirTypeIsGiven() {
        Path file = file("t.csv", "id\n1.0\n");

        assertThat(load(file).notes()).last().asString().contains("'1.0', which stay text; --type id=long");
        load(new CsvOptions().type("id", "long"), file);
        load(file("text.csv", "id:string\n2\n"), file("e.csv", "from:int,to\n1.0,2\n"));

        assertThat(g.V().id().toList()).containsExactlyInAnyOrder("1.0", 1L, "2");
        assertThat(g.V(1L).out().id().toList()).containsExactly("2");
    }

    @Test
    void aRowThatRepeatsTheHeaderIsNotDroppedInSilence() {
        assertThat(load(file("t.csv", "id,n\n1,5\nid,n\n2,6\n")).notes())
                .last()
                .asString()
                .endsWith("skipped 1 row that repeats the header");
    }

    @Test
    void timesKeepTheirFractionsAndHalvesOfTheDay() {
        load(file("t.csv", "id,at\n1,2020-01-02 3:04:05.06\n2,2020-01-02 12:30 AM\n3,2020-01-02 1:30:01 PM\n"));

        assertThat(g.V().values("at").toList())
                .map(Object::toString)
                .containsExactly("2020-01-02T03:04:05.060Z", "2020-01-02T00:30Z", "2020-01-02T13:30:01Z");
    }

    @Test
    void aLongTextFullOfColonsNearTheTopIsRead() {
        String text = "k:v ".repeat(1_000_000) + "end";

        load(file("t.csv", "id,text\n1," + text + "\n"));

        assertThat(values(1, "text")).containsExactly(text);
    }

    @Test
    void aMistypedColumnIsRefused() {
        assertThat(refusal(new CsvOptions().label("knd"), file("t.csv", "id,kind\n1,a\n")))
                .isEqualTo("--label names the column 'knd', which none of the files has");
    }

    @Test
    void aRowOfTotalsIsNoVertex() {
        assertThat(refusal(file("t.csv", "id,n\n1,5\n2,6\nTotal,11\n"))).contains("line 4", "row of totals");
    }

    @Test
    void linesAboveTheHeaderCanBeCounted() {
        load(new CsvOptions().skipLines(1), file("t.csv", "id,4711\nid,n\n1,5\n"));

        assertThat(g.V().values("n").toList()).containsExactly(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"id,at", "~id,at:date"})
    void anAmbiguousDateNeedsItsOption(String header) {
        Path file = file("t.csv", header + "\n1,03/04/2020\n");
        assertThat(refusal(file))
                .contains(
                        "t.csv, line 2, column at", "'03/04/2020' may have the day or the month first", "--date-order");

        load(new CsvOptions().dateOrder(CsvOptions.DateOrder.DMY), file);

        assertThat(values(1, "at")).containsExactly(day(2020, 4, 3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"id;n\n1;1,234", "~id;n:double\n1;1,234", "id,n\n1,\"1,234\"", "id;n\n1;1.234"})
    void anAmbiguousNumberNeedsItsOption(String content) {
        Path file = file("t.csv", content);
        assertThat(refusal(file)).contains("line 2, column n", "--decimal-mark");

        load(new CsvOptions().decimalMark(content.contains(".") ? '.' : ','), file);

        assertThat(values(1, "n")).containsExactly(1.234);
    }

    @Test
    void anotherEncodingNeedsItsOption() {
        Charset windows = Charset.forName("windows-1252");
        Path file =
                file("t.csv", CLEAN.replace("Bob", "Böb").replace("Zoë", "Zoe").getBytes(windows));
        assertThat(refusal(file)).contains("t.csv, line 3: the bytes are not UTF-8", "--encoding");

        load(new CsvOptions().encoding(windows), file);

        assertThat(values(2, "name")).containsExactly("Böb, Jr.");
    }
}

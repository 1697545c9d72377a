package dev.cardea.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.cardea.CardeaException;
import dev.cardea.LimitException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerTransactionGraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GremlinTextTest {
    private GraphTraversalSource g = TinkerFactory.createModern().traversal();
    private final Map<String, Object> variables = new HashMap<>();

    private List<Object> run(String text) {
        try (CloseableIterator<Object> results = GremlinText.evaluate(text, g, variables)) {
            return Lists.newArrayList(results);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            g.V().has('name', 'marko').values('age')                                   | [29]
            g.V(1).out().count().next()                                                | [3]
            g.V(1).out().values('name').order().toList()                               | [josh, lop, vadas]
            g.V().values('age').order().next(2)                                        | [27, 29]
            g.V(1).valueMap('name').next()                                             | [{name=[marko]}]
            g.V(99).tryNext()                                                          | []
            g.V().iterate()                                                            | []
            g.V(1).next().toString()                                                   | [v[1]]
            // nothing                                                                 | []
            ''                                                                         | []
            null                                                                       | [null]
            g.addV('a'); g.addV('a') g.V().hasLabel('a').count();                      | [2]
            g.V().has('name', textContains('MARKO')).id()                              | [1]
            g.V().has('name', Text.textFuzzy('jsoh').or(textPrefix('va'))).id()        | [2, 4]
            g.inject('a b', 'c', 1).is(not(textContains('a')))                         | [c, 1]
            g.inject('a b', 'c', 1).is(textNotContains('a'))                           | [c]
            g.inject(['a b', 'c']).any(textContains('b').negate())                     | [[a b, c]]
            g.inject(Geoshape.point(1, 2), point(9, 9)).is(geoWithin(circle(1, 2, 5))) | [POINT (2 1)]
            g.inject(box(0, 0, 2, 2)).is(Geo.geoContains('POINT (1 1)')).count()       | [1]
            g.inject([at: Geoshape.line([[1, 2], [3, 4.5]])])                          | [{at=LINESTRING (1 2, 3 4.5)}]
            Geoshape.polygon([[0, 0], [1, 0], [1, 1], [0, 0]])                         | [POLYGON ((0 0, 1 0, 1 1, 0 0))]
            x = 5; Geoshape.fromWkt('POINT (1 2)')                                     | [POINT (1 2)]
            x = 5; g.inject(Geoshape.point(x, -1.5))                                   | [POINT (-1.5 5)]
            g.inject('textContains(x); y = g')                                         | [textContains(x); y = g]
            x = g.V().has('name', 'josh').next(); g.V(x).out().count()                 | [2]
            x = g.V().hasLabel('software'); g.V(x).values('name')                      | [lop, ripple]
            x = g.V(99).tryNext(); g.inject(x)                                         | [null]
            n = g.V(1).out('knows').count().next(); g.V(1).repeat(out()).times(n).id() | [5, 3]
            n = 1; g.V().range(n, 5).range(n, 5).limit(n).limit(n).count()             | [1]
            k = 'age'; l = 'x'; g.V(1).as(l).values(k).as('y').select(l).by(k)         | [29]
            m = [name: 'new']; g.mergeV(m).values('name')                              | [new]
            m = [a: 1]; g.V(1).property(m).values('a')                                 | [1]
            m = [a: 1]; g.mergeV([name: 'lop']).option(onMatch, m, single).values('a') | [1]
            m = [a: 1]; g.inject([m, [m: m]])                                          | [[{a=1}, {m={a=1}}]]
            k = 'a'; g.inject([(k): k, k: 2])                                          | [{a=a, k=2}]
            b = true; g.V(1).valueMap(b, 'age')                                        | [{id=1, label=person, age=[29]}]
            p = 1.0; g.V().coin(p).count()                                             | [6]
            d = datetime('2020-01-01T00:00:00.5Z'); g.inject(d).dateDiff(d)            | [0]
            a = g.V(1).next(); b = g.V(6).next(); g.addE('x').from(a).to(b).inV().id() | [6]
            id = 4; count = 1; g.V(id).out().limit(count).count()                      | [1]
            id = 4; g.V(1).project('i').by(T.id)                                       | [{i=1}]
            n = 3; g.inject(n..1, 'a'..'c', 2147483646..2147483647)                    | [[3, 2, 1], [a, b, c], [2147483646, 2147483647]]
            k = 'age'; g.withStrategies(SubgraphStrategy(vertices: has(k))).V().count() | [4]
            g.withoutStrategies(CountStrategy).withStrategies(ReadOnlyStrategy).V(1)   | [v[1]]
            """)
    void answers(String text, String expected) {
        assertThat(run(text)).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            g.V().foo()                          | 7: unexpected 'foo'
            g.V().out().hass('a')                | 13: unexpected 'hass'
            g.V().not(out().foo())               | 17: unexpected 'foo'
            g.V().has('a',                       | 15: the text ends too soon
            g.V())                               | 6: unexpected ')'
            g.V().has('a                         | 11: unclosed string 'a
            g.V().has('\\d')                     | 11: bad escape in the string '\\d
            g.V(#)                               | 5: unexpected '#'
            g.V(nobody)                          | 5: there is no variable called 'nobody'
            g.V().filter{true}                   | 13: unexpected '{'
            g.V().limit(textContains('a'))       | 13: unexpected 'textContains'
            g.V().is(Text.geoWithin([1, 2]))     | 15: unexpected 'geoWithin'
            g.inject(Geoshape.point(1))          | 19: Geoshape.point() takes a latitude and a longitude
            g.inject(point(1, 2])                | 20: unexpected ']'
            g.inject([(point(1, 2)): 1])         | 12: a shape, or a map in a variable, cannot be a key
            g.V().times(word)                    | 13: 'word' holds a value of type String, which cannot stand here
            x = 1; g.V().times(x).foo()          | 23: unexpected 'foo'
            x = 1; g.V().order(x)                | 20: unexpected 'x'
            g = 1                                | 1: cannot assign to 'g'
            x = y = 1                            | 5: there is no variable called 'y'
            x =                                  | 4: the text ends too soon
            out()                                | 1: unexpected 'out'
            """)
    void saysWhatIsWrongAndRunsNothing(String text, String message) {
        variables.put("word", "w");
        assertThatThrownBy(() -> run("g.addV()\n" + text))
                .isInstanceOf(GremlinSyntaxException.class)
                .hasMessage("Syntax error at line 2, column " + message);
        assertThat(g.V().count().next()).isEqualTo(6);
        assertThat(variables).containsOnlyKeys("word");
    }

    @Test
    void statementsMaySpanLinesOrEndWithThem() {
        assertThat(run("x =\n 1 // one\ny = 'knows'\ng.V(x).\n out(y)\n .count()"))
                .containsExactly(2L);
        assertThat(variables).isEqualTo(Map.of("x", 1, "y", "knows"));
    }

    @Test
    void theSameTextRunsWithWhateverItsVariablesHoldNow() {
        String text = "g.V().has(key, wanted).out(edge).values('name')";
        variables.putAll(Map.of("key", "name", "wanted", "marko", "edge", "created"));
        assertThat(run(text)).containsExactly("lop");
        variables.put("edge", "knows");
        assertThat(run(text)).containsExactlyInAnyOrder("vadas", "josh");
        variables.putAll(Map.of("key", "age", "wanted", 32, "edge", "created"));
        assertThat(run(text)).containsExactlyInAnyOrder("lop", "ripple");
        variables.put("edge", 1);
        assertThatThrownBy(() -> run(text)).hasMessageContaining("holds a value of type Integer");
        variables.remove("edge");
        variables.remove("wanted");
        assertThatThrownBy(() -> run(text)).hasMessageContaining("there is no variable called");
    }

    @Test
    void aVariableIsAValueAndNeverText() {
        for (Object value : List.of(
                "'); g.V().drop(); ('",
                "\\u0041\\n\n\"😀\\",
                "",
                Long.MIN_VALUE,
                Double.NaN,
                (short) 1,
                'c',
                new Date(1),
                Set.of(1),
                Map.of(1, 2))) {
            variables.put("x", value);
            assertThat(run("g.inject([x]).unfold().fold()")).containsExactly(List.of(value));
            if (value instanceof String key) {
                assertThat(run("g.inject(1).project(x)")).containsExactly(Map.of(key, 1));
            }
        }
    }

    @Test
    void aBadValueGetsOneLine() {
        assertThatThrownBy(() -> run("g.inject(300b)"))
                .isInstanceOf(CardeaException.class)
                .hasMessageContainingAll("line 1", "300");
        assertThatThrownBy(() -> run("g.inject(datetime('soon'))"))
                .isInstanceOf(CardeaException.class)
                .hasMessageContaining("soon");
        assertThatThrownBy(() -> run("point(91, 0)")).hasMessage("A latitude lies between -90 and 90, not at 91.0");
    }

    @Test
    void theLastTraversalRunsAsItIsRead() {
        try (CloseableIterator<Object> endless =
                GremlinText.evaluate("g.inject(1).repeat(identity()).emit()", g, variables)) {
            assertThat(endless.next()).isEqualTo(1);
        }
    }

    @Test
    void commitsAndRollsBack() {
        g = TinkerTransactionGraph.open().traversal();
        assertThat(run("g.addV(); g.tx().commit(); g.addV(); g.tx().rollback()"))
                .isEmpty();
        assertThat(run("g.V().count()")).containsExactly(1L);
    }

    @Test
    void aStrategysSettingsReadNoFileAndLoadNoClass(@TempDir Path folder) throws IOException {
        String lookup = "${file:UTF-8:" + Files.writeString(folder.resolve("secret"), "hidden") + "}";
        variables.putAll(Map.of("one", lookup, "several", List.of("a", lookup), "plain", "a"));
        String query = "g.withStrategies(new PartitionStrategy(partitionKey:'p',%s)).addV().values('p')";

        for (String setting : List.of(
                "writePartition:'" + lookup + "'",
                "writePartition:'\\u0024" + lookup.substring(1) + "'",
                "writePartition:one",
                "readPartitions:['a',one]",
                "readPartitions:several")) {
            assertThatThrownBy(() -> run(query.formatted(setting))).hasMessageContaining("may not hold ${");
        }
        assertThatThrownBy(() -> run(
                        "g.withStrategies(new HaltedTraverserStrategy(haltedTraverserFactory:'java.lang.Void')).V()"))
                .hasMessageContaining("may not name the class java.lang.Void");
        assertThat(run(query.formatted("writePartition:plain"))).containsExactly("a");
    }

    @Test
    void refusesIoOnRequest(@TempDir Path folder) {
        Path file = folder.resolve("graph.xml");
        variables.put("file", file.toString());
        for (String text : List.of("g.addV(); g.io(file).write()", "g.inject(g.with('a').io(file).write().toList())")) {
            assertThatThrownBy(() -> GremlinText.evaluateWithoutIo(text, g, variables))
                    .hasMessageStartingWith("io() is not allowed");
        }
        assertThat(file).doesNotExist();
        assertThat(GremlinText.evaluateWithoutIo("g.V().has('io(', within([io: 1])).count()", g, variables)
                        .next())
                .isEqualTo(0L);
        run("g.io(file).write()");
        assertThat(file).isNotEmptyFile();
    }

    @Test
    void knowsWhenAShellShouldWait() {
        assertThat(List.of("g.V(", "g.V().", "x =", "g.V('a", "[1,", "g.V(). // more"))
                .noneMatch(GremlinText::isComplete);
        assertThat(List.of("", "g.V()", "g.V('(')", "g.V() // (", "g.V())(", "g.V(#", "g.foo()"))
                .allMatch(GremlinText::isComplete);
    }

    @Test
    void worksUpToItsLimits() {
        int depth = Limit.NESTING.most() - 1;
        assertThat(run("g.inject(1)." + "local(".repeat(depth) + "identity()" + ")".repeat(depth)))
                .containsExactly(1);
        assertThat(run("g.inject(" + "[".repeat(depth) + "]".repeat(depth) + ").count()"))
                .containsExactly(1L);
        assertThat(run("g.inject(1)" + ".constant(2)".repeat(Limit.CALLS.most() - 1)))
                .containsExactly(2);
        assertThat(run("g.inject(" + "1,".repeat(50_000) + "1).count()")).containsExactly(50_001L);
    }

    @Test
    void refusesWhatPassesThem() {
        for (String text : List.of(
                " ".repeat(Limit.CHARACTERS.most() + 1),
                "1;".repeat(Limit.TOKENS.most()),
                "[" + "1,".repeat(Limit.STATEMENT_TOKENS.most() / 2),
                "g.V()" + ".out()".repeat(Limit.CALLS.most()),
                "[".repeat(Limit.NESTING.most() + 1),
                "1".repeat(Limit.DIGITS.most() + 1),
                "-2147483648..2147483647")) {
            assertThatThrownBy(() -> run(text))
                    .isInstanceOf(LimitException.class)
                    .hasMessageContaining("at most");
        }
    }

    @Test
    void threadsShareATemplateButNotItsValues() {
        IntStream.range(0, 4000).parallel().forEach(number -> {
            String text = "g.inject(" + number + ").project('k" + number + "')";
            assertThat(GremlinText.evaluate(text, g, Map.of()).next()).isEqualTo(Map.of("k" + number, number));
        });
    }
}

package dev.cardea.attribute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Ints;
import dev.cardea.LimitException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            see dock.example or dry-dock | CONTAINS        | dock.example  | true
            see dock.example or dry-dock | CONTAINS        | DOCK          | true
            see dock.example or dry-dock | CONTAINS        | or see dry example dock | true
            see dock.example or dry-dock | CONTAINS        | doc           | false
            vitamin C                    | CONTAINS        | c             | true
            vitamin C                    | CONTAINS        | vitamin d     | false
            vitamin C                    | CONTAINS        | --            | false
            北方海港管理局               | CONTAINS        | 海港          | true
            北方海港管理局               | CONTAINS_PHRASE | 港海          | false
            northern harbour             | CONTAINS_PREFIX | nor har       | true
            northern harbour             | CONTAINS_PREFIX | nor bour      | false
            northern harbour             | CONTAINS_PREFIX | ''            | true
            northern harbour             | CONTAINS_PREFIX | --            | false
            pilot-boat                   | CONTAINS_FUZZY  | pilot-boat    | true
            pilot-boat                   | CONTAINS_FUZZY  | pilto         | true
            pilot-boat                   | CONTAINS_FUZZY  | iplto         | false
            The old, grey dock           | CONTAINS_PHRASE | OLD grey      | true
            The old, grey dock           | CONTAINS_PHRASE | old dock      | false
            The Dock                     | CONTAINS_REGEX  | d.ck          | true
            The Dock                     | CONTAINS_REGEX  | D.ck          | false
            The Dock                     | CONTAINS_REGEX  | oc            | false
            The Dock                     | PREFIX          | ' The D '     | true
            The Dock                     | PREFIX          | the           | false
            x                            | REGEX           | \\w           | true
            x                            | REGEX           | ^x$           | true
            xy                           | REGEX           | x             | false
            ' Dock '                     | FUZZY           | dock          | true
            DOck                         | FUZZY           | dock          | false
            """)
    void means(String value, Text kind, String query, boolean expected) {
        assertThat(CardeaP.of(kind, query).test(value)).isEqualTo(expected);
        assertThat(kind.test(value, query)).isEqualTo(expected);
        assertThat(Text.valueOf("NOT_" + kind.name()).test(value, query)).isEqualTo(!expected);
    }

    @Test
    void eachFactoryMakesThePredicateOfItsName() throws ReflectiveOperationException {
        assertThat(CardeaP.KINDS).hasSize(20);
        for (CardeaP.Kind kind : CardeaP.KINDS.values()) {
            P<?> made = (P<?>) kind.getClass()
                    .getMethod(kind.getPredicateName(), Object.class)
                    .invoke(null, "1, 2");
            assertThat(made.getBiPredicate()).isSameAs(kind);
        }
    }

    @Test
    void aValueOfAnotherTypeFailsEveryPredicateAndPassesItsNegation() {
        for (CardeaP.Kind kind : CardeaP.KINDS.values()) {
            P<Object> predicate = CardeaP.of(kind, "1, 2");
            assertThat(Arrays.<Object>asList(1, '1', List.of("1, 2"), null))
                    .noneMatch(predicate)
                    .allMatch(predicate.negate());
        }
    }

    @Test
    void followsAnOperandThatAStepReplaces() {
        P<Object> predicate = Text.textContains("old");
        predicate.setValue("new");
        assertThat(predicate).accepts("new").rejects("old");
    }

    @Test
    void splitsWordsAlikeInEveryScript() {
        assertThat(Tokenizer.tokens("İI Ärger_2x 𐐀😀a海b")).containsExactly("ii", "ärger", "2x", "𐐨", "a", "海", "b");
    }

    @Test
    void countsEditsAsTheFullTableDoes() {
        Random random = new Random(1);
        for (int round = 0; round < 30_000; round++) {
            int[] value = word(random);
            int[] query = word(random);
            int budget = query.length < 3 ? 0 : query.length < 6 ? 1 : 2;
            String left = new String(value, 0, value.length);
            String right = new String(query, 0, query.length);
            assertThat(Text.textFuzzy(right).test(left))
                    .as("%s near %s", left, right)
                    .isEqualTo(edits(value, query) <= budget);
        }
    }

    private static int[] word(Random random) {
        int[] letters = "a😀😁".codePoints().toArray();
        return random.ints(random.nextInt(8), 0, letters.length)
                .map(at -> letters[at])
                .toArray();
    }

    private static int edits(int[] a, int[] b) {
        int[][] table = new int[a.length + 1][b.length + 1];
        for (int i = 0; i <= a.length; i++) {
            for (int j = 0; j <= b.length; j++) {
                table[i][j] = i == 0 || j == 0
                        ? i + j
                        : Ints.min(
                                table[i - 1][j] + 1,
                                table[i][j - 1] + 1,
                                table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1));
                if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                    table[i][j] = Math.min(table[i][j], table[i - 2][j - 2] + 1);
                }
            }
        }
        return table[a.length][b.length];
    }

    @Test
    void aRunawayRegexEndsWithAnError() {
        P<Object> runaway = Text.textRegex("(.*a){30}b");
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> runaway.test("a".repeat(100))).isInstanceOf(TraversalInterruptedException.class);
        assertThatThrownBy(() -> Text.textRegex("(a|bc)*").test("abc".repeat(500_000)))
                .isInstanceOf(LimitException.class);
    }

    @Test
    void refusesABadQueryAtOnce() {
        assertThatThrownBy(() -> Text.textRegex("("))
                .hasMessage("Not a regular expression: Unclosed group near index 1");
        assertThatThrownBy(() -> Text.textContains(5)).hasMessage("textContains needs a string, not 5");
    }
}

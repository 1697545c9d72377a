package dev.cardea.tinkerpop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * What became of each test of a suite that has its own runner. They are handed to JUnit as tests of their own, followed
 * by one that holds the totals, and the reasons for leaving tests out, against the tables in the manual.
 */
final class Outcomes {
    /** To run only the tests whose names hold a match of this expression. The totals are then not checked. */
    static final Pattern ONLY = Pattern.compile(System.getProperty("cardea.only", ""));

    /** What a suite says when it skips a test, and the manual's name for that. */
    private static final ImmutableMap<String, String> CAUSES = ImmutableMap.<String, String>builder()
            .put("not supported by Gherkin", "an unsupported test")
            .put("Edge as a parameter", "edge parameter")
            .put("Features\\.\\w+=false|IfNotEnabled", "feature absent")
            .put("(Any|Custom)Ids=true", "AnyIds, CustomIds")
            .put("NullPropertyValues=true", "NullPropertyValues")
            .put("SerializableValues", "SerializableValues")
            .put("Upsert=true", "Upsert")
            .put("apply to TinkerGraph only", "TinkerGraph only")
            .put("ToGr(yo|aphSON)Manual|Crew\\[graphml]", "other format")
            .put("pageRank", "graph computer")
            .buildOrThrow();

    private final List<DynamicTest> tests = new ArrayList<>();
    private final SortedMap<String, Integer> leftOut = new TreeMap<>();
    private int passed;

    /** The manual's name for why a suite skipped a test, or the text itself, which the manual will lack. */
    static String causeIn(String text) {
        return CAUSES.entrySet().stream()
                .filter(cause -> Pattern.compile(cause.getKey()).matcher(text).find())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(text);
    }

    void passed(String name) {
        passed++;
        tests.add(dynamicTest(name, () -> {}));
    }

    void failed(String name, Throwable cause) {
        tests.add(dynamicTest(name, () -> {
            throw new AssertionError(name + ": " + cause, cause);
        }));
    }

    /** @param cause the tag, feature or opt-out, as the manual names it */
    void leftOut(String name, String cause) {
        leftOut.merge(cause, 1, Integer::sum);
        tests.add(dynamicTest(name, () -> abort(cause)));
    }

    /** @param suite its name in the manual */
    Stream<DynamicTest> report(String suite) {
        return ONLY.pattern().isEmpty()
                ? Stream.concat(
                        tests.stream(), Stream.of(dynamicTest("counts in the manual", () -> checkManual(suite))))
                : tests.stream();
    }

    private void checkManual(String suite) throws IOException {
        int skipped = leftOut.values().stream().mapToInt(count -> count).sum();
        List<String> rows = new ArrayList<>();
        rows.add(String.format(
                Locale.ROOT,
                "| %s | %,d | %,d | %,d | %,d |",
                suite,
                tests.size(),
                tests.size() - skipped,
                passed,
                skipped));
        leftOut.forEach(
                (cause, count) -> rows.add("| " + suite.split(",", -1)[0] + " | `" + cause + "` | " + count + " |"));
        String manual = manual();
        assertThat(rows)
                .as("rows that docs/gremlin.md lacks")
                .filteredOn(row -> !manual.contains(row))
                .isEmpty();
    }

    static String manual() throws IOException {
        return Files.readString(Path.of(System.getProperty("cardea.root"), "docs", "gremlin.md"));
    }
}

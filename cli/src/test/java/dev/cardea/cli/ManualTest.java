package dev.cardea.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the terminal sessions in the manual: {@code cat} shows a file to create, and {@code cardea} must print what follows it. */
class ManualTest extends CommandTestBase {
    private static final Pattern BLOCK = Pattern.compile("```console\n(.*?)```", Pattern.DOTALL);
    private static final Pattern STEP = Pattern.compile(
            "^\\$ (\\w+) ([^\n]*?)( > \\S+)?(?: <<'END'\n(.*?)^END)?\n(.*?)(?=^\\$ |\\z)",
            Pattern.DOTALL | Pattern.MULTILINE);
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|\\S+");

    @ParameterizedTest
    @ValueSource(strings = {"../README.md", "command-line.md", "import-export.md"})
    void everySessionPrintsWhatThePageShows(String page) throws IOException {
        String text = Files.readString(Path.of(System.getProperty("cardea.root"), "docs", page));
        List<MatchResult> steps = BLOCK.matcher(text)
                .results()
                .flatMap(block -> STEP.matcher(block.group(1)).results())
                .toList();
        assertThat(steps)
                .hasSize(Splitter.on("\n$ ").splitToList(text).size() - 1)
                .isNotEmpty();

        for (MatchResult step : steps) {
            if (step.group(1).equals("cat")) {
                file(step.group(2), step.group(5));
            } else {
                Outcome outcome = withInput(Strings.nullToEmpty(step.group(4)), arguments(step.group(2)));
                String answer = outcome.answer();
                String shown = outcome.err() + (step.group(3) == null ? answer : "");
                assertThat(shown.replace(folder + File.separator, ""))
                        .as(step.group(2))
                        .isEqualTo(step.group(5));
            }
        }
    }

    /** The graph and the files are in the temporary folder. */
    private Object[] arguments(String line) {
        List<Object> arguments = new ArrayList<>();
        WORD.matcher(line).results().forEach(word -> {
            boolean isPath = arguments.size() == 1 || word.group().contains(".");
            arguments.add(word.group(1) != null ? word.group(1) : isPath ? folder.resolve(word.group()) : word.group());
        });
        return arguments.toArray();
    }
}

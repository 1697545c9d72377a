package dev.cardea.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Past a limit the refusal is clear and the graph stays usable, also in a small heap. */
class LimitsTest {
    @TempDir
    Path folder;

    @Test
    void inputPastALimitIsRefused() throws Exception {
        assertThat(inSmallHeap("G1", "input")).contains("tx.undo-size: refused");
    }

    static List<String> collectors() {
        return Graphs.SOAK ? List.of("G1", "Parallel", "Serial") : List.of("G1");
    }

    @ParameterizedTest
    @MethodSource("collectors")
    void aRunawayQueryFailsAlone(String collector) throws Exception {
        assertThat(inSmallHeap(collector, "runaways")).contains("filled the heap: refused");
    }

    private String inSmallHeap(String collector, String scenario) throws Exception {
        try (Child child = new Child(
                List.of("-Xmx256m", "-XX:+Use" + collector + "GC"), SmallHeap.class, folder.toString(), scenario)) {
            String printed = child.finish();
            System.out.println(printed);
            assertThat(printed).doesNotContain("OutOfMemoryError");
            return printed;
        }
    }
}

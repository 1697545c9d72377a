package dev.cardea.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.cardea.bench.suite.Row;
import dev.cardea.bench.worker.Result;
import dev.cardea.bench.workload.Contender;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TableTest {
    private static final Row HOP = new Row("hop", "One hop");

    @Test
    void givesTheRatiosToTheBestPeerAndToJanusGraph() {
        Table table = table(Map.of(
                Contender.CARDEA, result(2.5, "a", "b"),
                Contender.NEO4J, result(10, "a", "b"),
                Contender.JANUSGRAPH, result(12_345, "a")));
        assertThat(table.markdown())
                .contains("| One hop | 2.50 | 12,300 | 10.0 | 4.00× | 4,940× |")
                .doesNotContain("one run");
        assertThat(table.problems()).isEmpty();
    }

    @Test
    void findsAnswersThatDiffer() {
        Table table = table(Map.of(Contender.CARDEA, result(1, "a", "b"), Contender.NEO4J, result(1, "a", "c")));
        assertThat(table.problems()).singleElement().asString().contains("hop has different answers");
    }

    @Test
    void showsAFailure() {
        Table table = table(Map.of(Contender.CARDEA, Result.failure("hop", "boom")));
        assertThat(table.markdown()).contains("| One hop | failed |");
        assertThat(table.problems()).containsExactly("hop failed on Cardea: boom");
    }

    @Test
    void saysWhenRunsAreMixed() {
        Table table = table(
                Map.of(Contender.CARDEA, result(1), Contender.NEO4J, new Result("hop", 1, List.of(), "", "earlier")));
        assertThat(table.markdown()).contains("not from one run");
    }

    private static Result result(double micros, String... checksums) {
        return new Result("hop", micros, List.of(checksums), "", "now");
    }

    private static Table table(Map<Contender, Result> results) {
        return Table.of("Test", List.of(HOP), Maps.transformValues(results, result -> Map.of("hop", result)), Map.of());
    }
}

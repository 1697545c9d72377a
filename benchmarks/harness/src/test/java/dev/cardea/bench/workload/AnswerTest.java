package dev.cardea.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.bench.workload.Answer.Shape;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AnswerTest {
    @Test
    void orderCountsOnlyWhereTheQueryOrders() {
        assertThat(Answer.spell(List.of("a", "b"), Shape.UNORDERED))
                .isEqualTo(Answer.spell(List.of("b", "a"), Shape.UNORDERED));
        assertThat(Answer.spell(List.of("a", "b"), Shape.ORDERED))
                .isNotEqualTo(Answer.spell(List.of("b", "a"), Shape.ORDERED));
    }

    @Test
    void aRepeatedRowCounts() {
        assertThat(Answer.spell(List.of("a", "a"), Shape.UNORDERED)).isEqualTo("a; a");
    }

    @Test
    void gremlinsGroupsReadAsCyphersRows() {
        assertThat(Answer.spell(List.of(Map.of(30, 2L, 40, 1L)), Shape.GROUPED))
                .isEqualTo(Answer.spell(List.of(List.of(40L, 1), List.of(30L, 2)), Shape.GROUPED))
                .isEqualTo("[30, 2]; [40, 1]");
    }

    @Test
    void aMapLosesItsIdAndItsWrappingLists() {
        assertThat(Answer.spell(List.of(Map.of("id", 7, "name", List.of("x"))), Shape.UNORDERED))
                .isEqualTo("{[name, x]}");
    }
}

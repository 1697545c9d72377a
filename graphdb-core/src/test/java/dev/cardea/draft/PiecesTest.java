package dev.cardea.draft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PiecesTest {
    @Test
    void givesEachPiecesResultInOrderAndKeepsAnInterrupt() {
        Thread.currentThread().interrupt();
        List<String> results = Pieces.of(10, 4, (from, to) -> from + "-" + to);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(results).containsExactly("0-4", "4-8", "8-10");
    }

    @Test
    void throwsTheFailureItselfOnceNobodyIsAtWork() {
        RuntimeException failure = new IllegalStateException("broken");
        AtomicInteger working = new AtomicInteger();
        assertThatThrownBy(() -> Pieces.of(1000, 1, (from, to) -> {
                    if (from == 20) {
                        throw failure;
                    }
                    working.incrementAndGet();
                    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(2));
                    return working.decrementAndGet();
                }))
                .isSameAs(failure);
        assertThat(working).hasValue(0);
    }
}

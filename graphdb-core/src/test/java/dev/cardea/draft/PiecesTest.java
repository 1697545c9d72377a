package dev.cardea.draft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.cardea.testing.Await;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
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

    @Test
    void aBusyPoolKeepsNothingOfTheWork() {
        int threads = ForkJoinPool.getCommonPoolParallelism();
        CountDownLatch busy = new CountDownLatch(threads);
        CountDownLatch over = new CountDownLatch(1);
        try {
            for (int i = 0; i < threads; i++) {
                ForkJoinPool.commonPool().execute(() -> {
                    busy.countDown();
                    Uninterruptibles.awaitUninterruptibly(over);
                });
            }
            Await.until("the pool is busy", () -> busy.getCount() == 0);
            WeakReference<Object> result = new WeakReference<>(
                    Pieces.of(2, 1, (from, to) -> new Object()).get(0));
            Await.until("the result is collected", () -> {
                System.gc();
                return result.refersTo(null);
            });
        } finally {
            over.countDown();
        }
    }
}

package dev.cardea.draft;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.math.IntMath;
import com.google.common.util.concurrent.Uninterruptibles;
import java.math.RoundingMode;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Shares the work of a large commit with idle cores. A parallel stream would not do: while it waits, it may run an
 * application's tasks on the committing thread.
 */
public final class Pieces {
    /** Work on the items from one index up to another. */
    @FunctionalInterface
    public interface Work<R> {
        R on(int from, int to);
    }

    private Pieces() {}

    /**
     * Each piece's result, in order. It returns, or throws the first failure, once no other thread is at work. An
     * interrupt does not end it, and a busy pool is not waited for.
     */
    public static <R> List<R> of(int items, int itemsPerPiece, Work<R> work) {
        int pieces = IntMath.divide(items, itemsPerPiece, RoundingMode.CEILING);
        if (pieces <= 1) {
            return List.of(work.on(0, items));
        }
        var results = new AtomicReferenceArray<R>(pieces);
        var next = new AtomicInteger();
        var left = new CountDownLatch(pieces);
        var failure = new AtomicReference<@Nullable Throwable>();
        Runnable share = () -> {
            for (int piece = next.getAndIncrement(); piece < pieces; piece = next.getAndIncrement()) {
                try {
                    if (failure.get() == null) {
                        results.set(
                                piece, work.on(piece * itemsPerPiece, Math.min(items, (piece + 1) * itemsPerPiece)));
                    }
                } catch (RuntimeException | Error e) {
                    failure.compareAndSet(null, e);
                } finally {
                    left.countDown();
                }
            }
        };
        var offer = new AtomicReference<Runnable>(share);
        for (int i = 1; i < Math.min(pieces, Runtime.getRuntime().availableProcessors()); i++) {
            ForkJoinPool.commonPool().execute(() -> requireNonNull(offer.get()).run());
        }
        share.run();
        // A task that waits in a busy pool must not keep the whole commit in the heap.
        offer.set(() -> {});
        Uninterruptibles.awaitUninterruptibly(left);
        Throwable first = failure.get();
        if (first != null) {
            Throwables.throwIfUnchecked(first);
        }
        return IntStream.range(0, pieces).mapToObj(results::get).toList();
    }
}

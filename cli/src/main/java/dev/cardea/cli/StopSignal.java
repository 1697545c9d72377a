package dev.cardea.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.CountDownLatch;

/** Turns SIGTERM and Ctrl-C into a return from {@link #await()}, and keeps the process alive until this is closed. */
final class StopSignal implements AutoCloseable {
    private final CountDownLatch signalled = new CountDownLatch(1);
    private final CountDownLatch closed = new CountDownLatch(1);

    StopSignal() {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            signalled.countDown();
                            Uninterruptibles.awaitUninterruptibly(closed);
                        },
                        "cardea-stop"));
    }

    void await() {
        Uninterruptibles.awaitUninterruptibly(signalled);
    }

    @Override
    public void close() {
        closed.countDown();
    }
}

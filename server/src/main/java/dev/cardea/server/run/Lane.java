package dev.cardea.server.run;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One connection's share of the worker threads, so that a client that is slow to read cannot hold them all. */
final class Lane implements Executor {
    private final Executor workers;
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private int free;

    Lane(Executor workers, int width) {
        this.workers = workers;
        free = width;
    }

    @Override
    public void execute(Runnable task) {
        synchronized (this) {
            if (free == 0) {
                waiting.add(task);
                return;
            }
            free--;
        }
        start(task);
    }

    private void start(Runnable task) {
        workers.execute(() -> {
            try {
                task.run();
            } finally {
                Runnable next = takeOrFree();
                if (next != null) {
                    start(next);
                }
            }
        });
    }

    private synchronized @Nullable Runnable takeOrFree() {
        if (waiting.isEmpty()) {
            free++;
        }
        return waiting.poll();
    }
}

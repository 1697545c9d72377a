package dev.cardea.cli.console;

import dev.cardea.loader.Progress;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;

/** One line on a terminal, with the rate and the time left. It shows nothing elsewhere, and nothing for a short job. */
public final class ProgressBar implements Progress, AutoCloseable {
    private static final long NANOS_BETWEEN_DRAWS = Duration.ofMillis(200).toNanos();
    private static final int WIDTH = 24;
    private static final String CLEAR_LINE = "\r\u001B[K";

    private final Console console;
    private final LongSupplier clock;
    private String job;
    private long start;
    private long lastDraw;

    /** @param job such as "Importing" */
    public ProgressBar(Console console, String job) {
        this(console, job, System::nanoTime);
    }

    ProgressBar(Console console, String job, LongSupplier clock) {
        this.console = console;
        this.job = job;
        this.clock = clock;
        this.start = clock.getAsLong();
        this.lastDraw = start;
    }

    /** Goes on to another job, with an estimate of its own. */
    public synchronized void restart(String next) {
        close();
        job = Console.printable(next);
        start = clock.getAsLong();
        lastDraw = start;
    }

    @Override
    public synchronized void report(double fraction, long elements) {
        long now = clock.getAsLong();
        boolean replacesEstimate = fraction >= 1 && lastDraw != start;
        if (!console.showsProgress() || fraction <= 0 || (now - lastDraw < NANOS_BETWEEN_DRAWS && !replacesEstimate)) {
            return;
        }
        lastDraw = now;
        double done = Math.min(1, fraction);
        double seconds = (now - start) / 1e9;
        long left = Math.round(seconds * (1 - done) / done);
        int filled = (int) (done * WIDTH);
        console.err()
                .printf(
                        Locale.ROOT,
                        "%s%s [%s%s] %3d%%  %s%s",
                        CLEAR_LINE,
                        job,
                        "#".repeat(filled),
                        " ".repeat(WIDTH - filled),
                        (int) (done * 100),
                        elements == 0 ? "" : String.format(Locale.ROOT, "%,d/s  ", Math.round(elements / seconds)),
                        done < 1 ? String.format(Locale.ROOT, "%d:%02d left", left / 60, left % 60) : "finishing");
        console.err().flush();
    }

    @Override
    public synchronized void close() {
        if (lastDraw != start) {
            console.err().print(CLEAR_LINE);
            console.err().flush();
        }
    }
}

package dev.cardea.cli.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    private final StringWriter err = new StringWriter();
    private final AtomicLong nanos = new AtomicLong();

    private void runJob(boolean onTerminal, long seconds) {
        Console console = new Console(
                InputStream.nullInputStream(), Writer.nullWriter(), new PrintWriter(err), false, onTerminal);
        try (ProgressBar bar = new ProgressBar(console, "Importing", nanos::get)) {
            nanos.addAndGet(TimeUnit.SECONDS.toNanos(seconds));
            bar.report(0.25, 90_000);
        }
    }

    @Test
    void aTerminalSeesTheRateAndTheTimeLeftAndThenACleanLine() {
        runJob(true, 30);

        assertThat(err.toString())
                .isEqualTo("\r\u001B[KImporting [######                  ]  25%  3,000/s  1:30 left\r\u001B[K");
    }

    @Test
    void pipesAndShortJobsSeeNothing() {
        runJob(false, 30);
        runJob(true, 0);

        assertThat(err.toString()).isEmpty();
    }
}

package dev.cardea.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.cardea.CardeaGraph;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A process that writes a {@link Ledger} is killed again and again: as it commits, builds an index, or recovers. */
class CrashTest {
    private static final Pattern COMMIT = Pattern.compile("(\\d) (\\d+)");

    private final SplittableRandom random = new SplittableRandom(7);
    private final int[] acknowledged = new int[Ledger.WRITERS];
    private final Multiset<String> killedWhile = TreeMultiset.create();
    private long openingNanos;

    @TempDir
    Path scratch;

    @Test
    void everyAcknowledgedCommitSurvivesAndNoneIsHalfThere() throws IOException {
        Path folder = scratch.resolve("graph");
        try (CardeaGraph graph = Graphs.open(Ledger.settings(folder))) {
            Ledger.create(graph, 10_000);
        }
        for (int kill = 0; kill < (Graphs.SOAK ? 300 : 4); kill++) {
            runAndKill(folder, kill % 4 == 2);

            // A copy, so that the next child has to recover the folder by itself.
            Path copy = scratch.resolve("copy");
            Graphs.copyFolder(folder, copy);
            try (CardeaGraph graph = Graphs.open(Ledger.settings(copy))) {
                Graphs.assertSound(graph);
                int[] stored = Ledger.verify(graph);
                for (int writer = 0; writer < Ledger.WRITERS; writer++) {
                    assertThat(stored[writer])
                            .as("writer %d after kill %d", writer, kill)
                            .isBetween(acknowledged[writer], acknowledged[writer] + 1);
                    acknowledged[writer] = stored[writer];
                }
            }
            Graphs.deleteFolder(copy);
        }
        assertThat(IntStream.of(acknowledged).sum()).isPositive();
        System.out.println(IntStream.of(acknowledged).sum() + " commits; killed while " + killedWhile);
    }

    private void runAndKill(Path folder, boolean duringRecovery) throws IOException {
        try (Child child = new Child(List.of("-Xmx256m", "-XX:+UseSerialGC"), Ledger.class, folder.toString())) {
            int commitsLeft = 1 + random.nextInt(random.nextInt(5) == 0 ? 1500 : 150);
            long began = 0;
            boolean killed = false;
            String phase = "starting";
            StringBuilder other = new StringBuilder();
            for (String line = child.readLine(); line != null; line = child.readLine()) {
                Matcher commit = COMMIT.matcher(line);
                if (commit.matches()) {
                    acknowledged[Integer.parseInt(commit.group(1))] = Integer.parseInt(commit.group(2));
                    commitsLeft--;
                } else if (line.equals("opening")) {
                    phase = "opening";
                    began = System.nanoTime();
                    // The first part of opening goes to loading classes.
                    LockSupport.parkNanos(duringRecovery ? random.nextLong(openingNanos / 3, openingNanos) : 0);
                } else if (line.equals("open")) {
                    phase = "committing";
                    openingNanos = System.nanoTime() - began;
                } else if (line.startsWith("chang")) {
                    phase = line.equals("changing") ? "building or dropping an index" : "committing";
                } else {
                    other.append(line).append('\n');
                }
                if (!killed && (commitsLeft == 0 || (duringRecovery && began != 0))) {
                    LockSupport.parkNanos(random.nextLong(3_000_000));
                    child.kill();
                    killed = true;
                }
            }
            assertThat(killed)
                    .as("that it lived until it was killed; it printed:%n%s", other)
                    .isTrue();
            killedWhile.add(phase);
        }
    }
}

package dev.cardea.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Replays recorded transactions on a {@link Model}, and fails unless snapshot isolation explains all that they saw. */
final class History {
    private final Model model = new Model();
    private final int[] applied;
    private long checked;

    History(int clients) {
        applied = new int[clients];
        model.set(new Model.Cell(Operations.CLOCK, Model.LABEL), Operations.CLOCK);
    }

    long checked() {
        return checked;
    }

    /** @param attempts every transaction since the last call, one of which began after all the others had ended */
    void check(Collection<Attempt> attempts) {
        Map<List<Integer>, Attempt> writers = new HashMap<>();
        Map<Model.Cell, Attempt> lastWriters = new HashMap<>();
        for (Attempt attempt : attempts.stream()
                .sorted(Comparator.comparingInt(Attempt::commitsSeen))
                .toList()) {
            advanceTo(attempt, writers, lastWriters);
            for (Attempt.Step step : attempt.steps) {
                Object expected = step.onModel().apply(model);
                if (!expected.equals(step.observed())) {
                    assertThat(step.observed())
                            .as("A wrong read: %s, in %s", step.what(), attempt)
                            .isEqualTo(expected);
                }
            }
            attempt.writes = model.undo();
            if (attempt.outcome != Attempt.Outcome.ROLLED_BACK) {
                writers.put(List.of(attempt.client, attempt.clock[attempt.client]), attempt);
            }
            checked++;
        }
    }

    private void advanceTo(Attempt reader, Map<List<Integer>, Attempt> writers, Map<Model.Cell, Attempt> lastWriters) {
        List<Attempt> due = new ArrayList<>();
        for (int client = 0; client < applied.length; client++) {
            require(
                    reader.clock[client] >= reader.acknowledged[client],
                    "An acknowledged commit is missing from",
                    reader);
            require(reader.clock[client] >= applied[client], "No one order of commits explains", reader);
            for (; applied[client] < reader.clock[client]; applied[client]++) {
                Attempt writer = writers.remove(List.of(client, applied[client]));
                require(writer != null, "A transaction that did not commit shows in", reader);
                due.add(writer);
            }
        }
        // Whoever saw a commit comes after it, and those who did not see each other may share no cell.
        due.sort(Comparator.comparingInt(Attempt::commitsSeen));
        for (Attempt writer : due) {
            for (Model.Write write : writer.writes) {
                Attempt earlier = lastWriters.put(write.cell(), writer);
                if (earlier != null && earlier != writer && !writer.sees(earlier)) {
                    throw new AssertionError(
                            "A lost update: " + write.cell() + " was written by " + earlier + " and " + writer);
                }
                model.set(write.cell(), write.after());
            }
        }
        if (!due.isEmpty()) {
            model.assertConstraintsHold();
        }
    }

    private static void require(boolean holds, String otherwise, Attempt reader) {
        if (!holds) {
            throw new AssertionError(otherwise + " " + reader);
        }
    }
}

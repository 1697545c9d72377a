package dev.cardea.faults;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * What one transaction did and saw. Each client counts its commits in a property of its own on one shared vertex, so the
 * clock that a transaction reads there says exactly which commits its snapshot claims to hold.
 */
final class Attempt {
    /** How it ended. */
    enum Outcome {
        ROLLED_BACK,
        COMMITTED,
        /** The store failed during the commit, which must then be whole or absent. */
        UNKNOWN
    }

    /** One operation: what the graph answered, and the same operation on a model. */
    record Step(String what, Object observed, Function<Model, Object> onModel) {}

    final int client;

    /** For each client, the commits that had been acknowledged before this transaction began. */
    final int[] acknowledged;

    final List<Step> steps = new ArrayList<>();
    int[] clock;
    Outcome outcome = Outcome.ROLLED_BACK;

    /** Known once it has been replayed. */
    List<Model.Write> writes;

    Attempt(int client, int[] acknowledged) {
        this.client = client;
        this.acknowledged = acknowledged;
    }

    int commitsSeen() {
        return IntStream.of(clock).sum();
    }

    boolean sees(Attempt writer) {
        return clock[writer.client] > writer.clock[writer.client];
    }

    @Override
    public String toString() {
        return "the transaction of client " + client + " at " + Arrays.toString(clock);
    }
}

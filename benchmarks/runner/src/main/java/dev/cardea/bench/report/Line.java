package dev.cardea.bench.report;

import dev.cardea.bench.suite.Row;
import dev.cardea.bench.worker.Result;
import dev.cardea.bench.workload.Contender;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A row with its results.
 *
 * @param baseline Cardea's result in the row that this one is compared with
 */
record Line(Row row, Map<Contender, Result> results, Optional<Result> baseline) {
    Optional<Double> value(Contender contender) {
        return Optional.ofNullable(results.get(contender))
                .filter(result -> !result.failed())
                .map(Result::value);
    }

    /** A peer's figure as a multiple of Cardea's. */
    Optional<Double> lead(Contender peer) {
        return value(Contender.CARDEA).flatMap(own -> value(peer).map(theirs -> theirs / own));
    }

    Optional<Double> leadOverBestPeer() {
        return results.keySet().stream()
                .filter(contender -> contender != Contender.CARDEA)
                .flatMap(peer -> lead(peer).stream())
                .min(Comparator.naturalOrder());
    }

    Optional<Double> multipleOfBaseline() {
        return baseline.filter(base -> !base.failed())
                .flatMap(base -> value(Contender.CARDEA).map(own -> own / base.value()));
    }

    List<String> problems() {
        List<String> problems = new ArrayList<>();
        results.forEach((contender, result) -> {
            if (result.failed()) {
                problems.add("%s failed on %s: %s".formatted(row.id(), contender.title(), result.note()));
            }
            results.forEach((other, theirs) -> {
                if (contender.compareTo(other) < 0 && !result.agreesWith(theirs)) {
                    problems.add("%s has different answers. The first from %s is <%s>, and from %s <%s>"
                            .formatted(row.id(), contender.title(), result.note(), other.title(), theirs.note()));
                }
            });
        });
        return problems;
    }
}

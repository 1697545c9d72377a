package dev.cardea.bench.engine;

import dev.cardea.bench.workload.Arguments;
import java.util.List;

/** Runs a query in a transaction of its own, on the calling thread, and reads every result. */
public interface Operation {
    List<?> run(Arguments arguments);
}

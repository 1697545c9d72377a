package dev.cardea.optimizer;

import dev.cardea.draft.Rows;
import dev.cardea.layout.ElementRow;
import dev.cardea.query.Execution;
import org.apache.tinkerpop.gremlin.process.traversal.util.MutableMetrics;

/** Says in a profile how a graph step's queries were answered, adding up over all of them. */
final class ProfiledRows {
    static final String INDEX = "index";

    private ProfiledRows() {}

    static Rows of(Execution execution, MutableMetrics metrics) {
        metrics.setAnnotation("plan", execution.access().toString());
        if (!execution.access().indexes().isEmpty()) {
            metrics.setAnnotation(INDEX, String.join(", ", execution.access().indexes()));
        }
        metrics.setAnnotation("estimated", earlier(metrics, "estimated") + execution.estimated());
        long read = earlier(metrics, "read");
        long discarded = earlier(metrics, "discarded");
        return () -> {
            ElementRow row = execution.next();
            metrics.setAnnotation("read", read + execution.read());
            metrics.setAnnotation("discarded", discarded + execution.discarded());
            return row;
        };
    }

    private static long earlier(MutableMetrics metrics, String name) {
        return metrics.getAnnotation(name) instanceof Long rows ? rows : 0;
    }
}

package dev.cardea.schema;

import java.time.Duration;

/** How a wait for an index ended. */
public record GraphIndexStatusReport(boolean succeeded, String indexName, SchemaStatus actualStatus, Duration elapsed) {
    public boolean getSucceeded() {
        return succeeded;
    }

    public String getIndexName() {
        return indexName;
    }

    public SchemaStatus getActualStatus() {
        return actualStatus;
    }

    public Duration getElapsed() {
        return elapsed;
    }
}

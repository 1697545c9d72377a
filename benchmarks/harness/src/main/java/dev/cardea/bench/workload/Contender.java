package dev.cardea.bench.workload;

import java.util.Locale;

/** The databases that are compared. */
public enum Contender {
    CARDEA("Cardea"),
    JANUSGRAPH("JanusGraph"),
    ARCADEDB("ArcadeDB"),
    NEO4J("Neo4j"),
    TINKERGRAPH("TinkerGraph");

    private final String title;

    Contender(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** Names its module, its package and its files. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** An engine without a disk is no peer for loading, commits or size. */
    public boolean hasDisk() {
        return this != TINKERGRAPH;
    }
}

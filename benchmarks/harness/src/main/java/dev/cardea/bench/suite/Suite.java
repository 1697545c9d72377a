package dev.cardea.bench.suite;

import static dev.cardea.bench.workload.Contender.ARCADEDB;
import static dev.cardea.bench.workload.Contender.CARDEA;
import static dev.cardea.bench.workload.Contender.JANUSGRAPH;
import static dev.cardea.bench.workload.Contender.NEO4J;
import static dev.cardea.bench.workload.Contender.TINKERGRAPH;

import dev.cardea.bench.workload.Contender;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** One table of the comparison. */
public enum Suite {
    MAIN("Everyday queries on the social graph"),
    SOCIAL("Patterns and changes on the social graph"),
    AIR("Patterns and changes on air-routes"),
    QUESTIONS("Twenty questions about air-routes"),
    HUB("A vertex with millions of edges"),
    HUB_WALK("A vertex with millions of edges, in a 256 MB heap"),
    THREADS("Several threads"),
    STARTUP("Starting a process"),
    SEARCH("Search on one Elasticsearch server"),
    LARGE("Ten times the social graph, in 512 MB"),
    HALF_SCANS("Five times the social graph, in 512 MB, per element"),
    LARGE_SCANS("Ten times the social graph, in 512 MB, per element"),
    SERVER("Through a server, with eight clients"),
    IMPORT("Importing ten times the social graph in a 1 GB heap");

    private final String title;

    Suite(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Plan plan(Inputs inputs) {
        return switch (this) {
            case MAIN -> Plans.everyday(inputs);
            case SOCIAL -> Plans.socialPatterns(inputs);
            case AIR -> Plans.airPatterns(inputs);
            case QUESTIONS -> Questions.plan(inputs);
            case HUB -> HubWorkloads.comparison(inputs);
            case HUB_WALK -> HubWorkloads.walk(inputs);
            case THREADS -> Plans.threads(inputs);
            case STARTUP -> Plans.startup(inputs);
            case SEARCH -> SearchWorkloads.plan(inputs);
            case LARGE -> Plans.large(inputs);
            case HALF_SCANS -> Plans.halfScans(inputs);
            case LARGE_SCANS -> Plans.largeScans(inputs);
            case SERVER -> Plans.served(inputs);
            case IMPORT -> Plans.bulkImport(inputs);
        };
    }

    public Set<Contender> contenders() {
        return switch (this) {
            case MAIN, SOCIAL, AIR, QUESTIONS -> EnumSet.allOf(Contender.class);
            case HUB, HUB_WALK, HALF_SCANS, LARGE_SCANS -> EnumSet.of(CARDEA);
            case THREADS, LARGE -> EnumSet.of(CARDEA, JANUSGRAPH, ARCADEDB, NEO4J);
            case STARTUP, SEARCH -> EnumSet.of(CARDEA, JANUSGRAPH);
            case SERVER -> EnumSet.of(CARDEA, JANUSGRAPH, TINKERGRAPH);
            case IMPORT -> EnumSet.of(CARDEA, JANUSGRAPH, NEO4J);
        };
    }

    public boolean needsAirRoutes() {
        return this == AIR || this == QUESTIONS || this == SEARCH;
    }

    /** The memory that an engine may use, caches outside the heap included. Nothing where it is ample. */
    public OptionalInt limitMegabytes() {
        return switch (this) {
            case HUB_WALK -> OptionalInt.of(256);
            case LARGE, HALF_SCANS, LARGE_SCANS -> OptionalInt.of(512);
            default -> OptionalInt.empty();
        };
    }

    /** Whether the load too must keep to the limit. Cardea's does wherever a table shows its time. */
    public boolean limitsLoad(Contender contender) {
        return contender == CARDEA && this != HUB_WALK;
    }

    public List<Row> rows(Plan plan) {
        List<Row> rows = new ArrayList<>();
        switch (this) {
            case MAIN, HALF_SCANS -> rows.add(Row.LOAD);
            case LARGE_SCANS -> rows.add(new Row(Row.LOAD.id(), Row.LOAD.title(), Optional.of("half-scans/load")));
            case STARTUP -> rows.add(Row.FIRST_ANSWER);
            case SEARCH -> rows.add(Row.INDEXING);
            default -> {}
        }
        plan.workloads().forEach(workload -> rows.add(Row.of(workload)));
        if (this == MAIN) {
            rows.add(Row.SIZE);
        }
        return rows;
    }

    @Override
    public String toString() {
        return id();
    }
}

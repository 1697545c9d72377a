package dev.cardea.bench.suite;

import dev.cardea.bench.data.Dataset;
import dev.cardea.bench.data.SocialGraph;
import dev.cardea.bench.workload.Query;
import dev.cardea.bench.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Puts graphs and workloads together. */
final class Plans {
    private static final int CLIENTS = 8;

    private Plans() {}

    static Plan everyday(Inputs inputs) {
        SocialWorkloads social = social(inputs, 1);
        return social.plan(social.all());
    }

    static Plan socialPatterns(Inputs inputs) {
        SocialGraph graph = SocialGraph.atScale(inputs.scale());
        return patterns(graph, Terms.SOCIAL, 3, patterns -> List.of());
    }

    static Plan airPatterns(Inputs inputs) {
        return patterns(inputs.readAirRoutes(), Terms.AIR, 2, Patterns::basics);
    }

    static Plan threads(Inputs inputs) {
        SocialWorkloads social = social(inputs, 1);
        return social.plan(List.of(
                social.hop("read-1", "Look-up and one hop, one thread"),
                social.hop("read-2", "Look-up and one hop, two threads")
                        .onThreads(2)
                        .comparedWith("threads/read-1"),
                Changes.floor(),
                social.commit("commit-1", "Add a vertex and an edge, commit, one thread", 1),
                social.commit("commit-16", "Add a vertex and an edge, commit, sixteen threads", 2)
                        .onThreads(16)
                        .comparedWith("threads/commit-1")));
    }

    static Plan large(Inputs inputs) {
        SocialWorkloads social = social(inputs, 10);
        return social.plan(List.of(social.lookUp(), social.hop(), social.twoHops()));
    }

    static Plan halfScans(Inputs inputs) {
        return scans(social(inputs, 5));
    }

    static Plan largeScans(Inputs inputs) {
        Plan plan = scans(social(inputs, 10));
        plan.workloads().forEach(scan -> scan.comparedWith("half-scans/" + scan.id()));
        return plan;
    }

    static Plan served(Inputs inputs) {
        SocialWorkloads social = social(inputs, 1);
        String script = "g.V().has('person','uid',$uid).out('knows').values('name')";
        List<Workload> workloads = List.of(
                social.lookUp(),
                social.hop(),
                new Workload(
                        "script",
                        "One hop as a script with changing literals",
                        social::anyone,
                        Query.script(script).withLiterals()),
                new Workload(
                        "script-lang",
                        "The same script, with `gremlin-lang` asked for in place of the server's default",
                        social::anyone,
                        Query.script(script).withLiterals().inLanguage("gremlin-lang")),
                social.commit("commit", "Add a vertex and an edge, commit", 1));
        workloads.forEach(workload -> workload.onThreads(CLIENTS));
        return social.plan(workloads);
    }

    static Plan startup(Inputs inputs) {
        return new Plan(SocialGraph.atScale(inputs.scale()), List.of(), List.of());
    }

    /** Its one workload checks what was imported. */
    static Plan bulkImport(Inputs inputs) {
        var count = new Workload(
                "import",
                "Import the CSV files, per element",
                (random, sequence) -> Map.of(),
                Query.read((g, a) -> g.V().count()).withCypher("MATCH (n) RETURN count(n)"),
                Query.read((g, a) -> g.E().count()).withCypher("MATCH ()-[e]->() RETURN count(e)"));
        return new Plan(SocialGraph.atScale(10 * inputs.scale()), List.of(), List.of(count));
    }

    private static Plan patterns(Dataset dataset, Terms terms, int reach, Function<Patterns, List<Workload>> first) {
        var sampler = new Sampler(dataset, terms);
        var patterns = new Patterns(terms, sampler);
        List<Workload> workloads = new ArrayList<>(first.apply(patterns));
        workloads.addAll(patterns.all(reach));
        workloads.addAll(new Changes(terms, sampler).all());
        return new Plan(dataset, List.of(patterns.twoHops()), workloads);
    }

    private static Plan scans(SocialWorkloads social) {
        List<Workload> scans = List.of(
                social.groupCount("first-scan", "The first `groupCount` in a new process")
                        .timed(Workload.Timing.FIRST_RUN),
                social.groupCount().timed(Workload.Timing.REPEATED),
                social.degree().timed(Workload.Timing.REPEATED));
        scans.forEach(scan -> scan.perElement(social.graph().people()));
        return new Plan(social.graph(), List.of(), scans);
    }

    private static SocialWorkloads social(Inputs inputs, int times) {
        return new SocialWorkloads(SocialGraph.atScale(times * inputs.scale()));
    }
}

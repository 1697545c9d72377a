package dev.cardea.bench.suite;

import dev.cardea.bench.data.SocialGraph;
import dev.cardea.bench.workload.Contender;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** One table of the comparison. */
public enum Suite {
    MAIN("Everyday queries on the social graph");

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

    public Set<Contender> contenders() {
        return EnumSet.allOf(Contender.class);
    }

    public Plan plan(Inputs inputs) {
        var social = new SocialWorkloads(SocialGraph.atScale(inputs.scale()));
        return new Plan(social.graph(), List.of(social.twoHops(), social.filteredEdges()), social.all());
    }

    public List<Row> rows(Inputs inputs) {
        List<Row> rows = new ArrayList<>(List.of(Row.LOAD));
        plan(inputs).workloads().forEach(workload -> rows.add(Row.of(workload)));
        rows.add(Row.SIZE);
        return rows;
    }
}

package dev.cardea.loader.csv;

import com.google.common.collect.ImmutableList;
import java.util.List;

/** What a column is for. */
enum Role {
    ID("--id", "~id", List.of("id"), List.of("id")),
    LABEL("--label", "~label", List.of("label", "type"), List.of("label")),
    FROM("--from", "~from", List.of("start_id"), List.of("from", "source", "src")),
    TO("--to", "~to", List.of("end_id"), List.of("to", "target", "dst")),
    PROPERTY("", "", List.of(), List.of()),
    IGNORED("", "", List.of("ignore"), List.of());

    final String flag;
    final String gremlinName;
    final ImmutableList<String> neo4jTypes;
    final ImmutableList<String> plainNames;

    Role(String flag, String gremlinName, List<String> neo4jTypes, List<String> plainNames) {
        this.flag = flag;
        this.gremlinName = gremlinName;
        this.neo4jTypes = ImmutableList.copyOf(neo4jTypes);
        this.plainNames = ImmutableList.copyOf(plainNames);
    }
}

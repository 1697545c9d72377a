package dev.cardea.query;

import dev.cardea.attribute.Geo;
import dev.cardea.attribute.Text;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.Kind;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says which index would serve a query that scans. */
public final class Advice {
    private Advice() {}

    /** Null if no index would, or if the right one is there but cannot be used just now. */
    public static @Nullable String forScan(GraphCentricQuery query, Catalog catalog) {
        List<Condition> conjuncts = query.condition().conjuncts();
        int[] labels = Labels.allowedBy(conjuncts, catalog.names().labels(query.kind()));
        Set<String> calls = new LinkedHashSet<>();
        if (!addCalls(query.kind(), conjuncts, labels, catalog, calls) || calls.isEmpty()) {
            return null;
        }
        return "The query scans every " + query.kind().noun() + (labels == null ? "" : " of its labels")
                + ". To serve it from an index, call " + String.join(" and ", calls);
    }

    /** Whether indexes can serve these conjuncts; it adds those that are missing. */
    private static boolean addCalls(
            Kind kind, List<Condition> conjuncts, int @Nullable [] labels, Catalog catalog, Set<String> calls) {
        Set<String> keys = new LinkedHashSet<>();
        String ranged = null;
        Condition.Has searched = null;
        for (Condition conjunct : conjuncts) {
            if (conjunct instanceof Condition.Has has) {
                Object test = has.predicate().getBiPredicate();
                if (Labels.operandsOfEquality(has.predicate()) != null) {
                    keys.add(has.key());
                } else if (TermRanges.of(has.predicate(), null) != TermRanges.ANY_VALUE) {
                    ranged = has.key();
                } else if ((test instanceof Geo && test != Geo.DISJOINT)
                        || (test instanceof Text text && !text.name().startsWith("NOT_"))) {
                    searched = has;
                }
            }
        }
        if (ranged != null) {
            keys.add(ranged);
        }
        if (!keys.isEmpty()) {
            addCall(kind, List.copyOf(keys), "", labels, catalog, calls);
        } else if (searched != null) {
            boolean whole = searched.predicate().getBiPredicate() instanceof Text text
                    && !text.name().startsWith("CONTAINS");
            addCall(
                    kind,
                    List.of(searched.key()),
                    ", Mapping." + (whole ? "STRING" : "DEFAULT") + ".asParameter()",
                    labels,
                    catalog,
                    calls);
        } else {
            return conjuncts.stream()
                    .anyMatch(conjunct -> conjunct instanceof Condition.Or or
                            && or.parts().stream()
                                    .allMatch(part -> addCalls(kind, part.conjuncts(), labels, catalog, calls)));
        }
        return true;
    }

    /** @param mapping empty for a composite index */
    private static void addCall(
            Kind kind, List<String> keys, String mapping, int @Nullable [] labels, Catalog catalog, Set<String> calls) {
        int first = catalog.names().keys().find(keys.get(0));
        boolean exists = catalog.indexes().stream()
                .anyMatch(index -> index.kind() == kind
                        && index.isMaintained()
                        && Labels.coveredBy(index, labels)
                        && !(index.state() instanceof IndexDef.Disabled)
                        && (index.shape() instanceof IndexDef.Mixed
                                ? index.keys().contains(first)
                                : index.shape() instanceof IndexDef.Composite
                                        && index.keys().get(0) == first));
        if (!exists) {
            calls.add("mgmt.buildIndex(" + quote(kind.noun() + "_by_" + String.join("_", keys)) + ", "
                    + (kind == Kind.VERTEX ? "Vertex" : "Edge") + ".class)"
                    + keys.stream()
                            .map(key -> ".addKey(mgmt.getOrCreatePropertyKey(" + quote(key) + ")" + mapping + ")")
                            .collect(Collectors.joining())
                    + (mapping.isEmpty() ? ".buildCompositeIndex()" : ".buildMixedIndex(\"search\")"));
        }
    }

    private static String quote(String text) {
        return '"' + org.apache.commons.text.StringEscapeUtils.escapeJava(text) + '"';
    }
}

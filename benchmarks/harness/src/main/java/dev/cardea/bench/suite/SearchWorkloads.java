package dev.cardea.bench.suite;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import dev.cardea.bench.data.AirRoutes;
import dev.cardea.bench.data.Dataset;
import dev.cardea.bench.data.LocatedAirRoutes;
import dev.cardea.bench.data.Schema.Index;
import dev.cardea.bench.data.Schema.Purpose;
import dev.cardea.bench.workload.Query;
import dev.cardea.bench.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.P;

/** Look-ups that a search server answers, on indexes that are added to the loaded air-routes. */
final class SearchWorkloads {
    private SearchWorkloads() {}

    static Plan plan(Inputs inputs) {
        AirRoutes routes = inputs.readAirRoutes();
        List<Index> indexes = new ArrayList<>(routes.schema().indexes());
        indexes.add(new Index("airport", "desc", Purpose.TEXT));
        indexes.add(new Index("airport", "place", Purpose.GEO));
        List<Map<String, Object>> airports =
                routes.airports().stream().map(Dataset.Node::properties).toList();
        Workload.Draw anyAirport = (random, sequence) -> airports.get(random.nextInt(airports.size()));
        List<String> words = words(airports);
        List<Workload> workloads = List.of(
                new Workload(
                        "text",
                        "One word in the description (2 to 100 hits)",
                        (random, sequence) -> Map.of("word", words.get(random.nextInt(words.size()))),
                        Query.search(search -> (g, a) -> g.V().has("airport", "desc", search.hasWord(a.get("word")))
                                .values("code"))),
                new Workload(
                        "range",
                        "Half a degree of latitude",
                        anyAirport,
                        Query.read((g, a) -> g.V().has(
                                        "airport", "lat", P.between(a.number("lat"), a.number("lat") + 0.5))
                                .values("code"))),
                new Workload(
                        "geo",
                        "Within 300 km of an airport",
                        anyAirport,
                        Query.search(search -> (g, a) -> g.V().has(
                                        "airport", "place", search.inCircle(a.number("lat"), a.number("lon"), 300))
                                .values("code"))));
        return new Plan(new LocatedAirRoutes(routes), workloads, workloads, indexes);
    }

    /** Engines split words with an apostrophe differently, so no word that ever touches one is asked for. */
    private static List<String> words(List<Map<String, Object>> airports) {
        List<String> tokens = airports.stream()
                .flatMap(airport -> Splitter.on(' ')
                        .splitToStream(String.valueOf(airport.get("desc")).toLowerCase(Locale.ROOT)))
                .toList();
        String odd =
                tokens.stream().filter(CharMatcher.anyOf("'’.")::matchesAnyOf).collect(Collectors.joining(" "));
        return ImmutableMultiset.copyOf(tokens).entrySet().stream()
                .filter(word -> word.getCount() >= 2 && word.getCount() <= 100)
                .map(Multiset.Entry::getElement)
                .filter(word -> word.matches("[a-z]{4,}") && !odd.contains(word))
                .toList();
    }
}

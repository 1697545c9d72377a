package dev.cardea.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.configuration2.Configuration;
import org.junit.jupiter.api.Test;

/**
 * An optimisation never changes an answer. Random graphs, schemas, indexes, uncommitted changes and traversals are put to
 * Cardea and to a plain model. {@code -Dcardea.seed=N} runs one world again.
 */
class DifferentialTest {
    private static final int QUERIES_PER_WORLD = 200;
    /** Every kind of plan has to have been compared, on an answer that was not empty. */
    private static final List<String> PLANS = List.of(
            ",scan",
            "label scan",
            ",ids",
            "index index",
            " in order",
            "search index",
            "union[",
            "intersection[",
            "degree(",
            "hasEdge(",
            "gather",
            " toward ",
            " toward #",
            "note(#",
            "note(sack",
            "recall(",
            "select[",
            "path[",
            "simple[",
            "rounds(",
            "each[",
            "first[",
            "choose(",
            "if(",
            " top ",
            "E[tows] by ",
            "PathSearchStep",
            "dedup",
            "group(",
            "project",
            "MatchStep");

    private final Multiset<String> plans = TreeMultiset.create();

    @Test
    void answersAsTheModelDoesWithLucene() {
        Long only = Long.getLong("cardea.seed");
        int worlds = Integer.getInteger("cardea.worlds", Boolean.getBoolean("cardea.soak") ? 5000 : 100);
        for (long seed = only == null ? 0 : only; seed < (only == null ? worlds : only + 1); seed++) {
            compare(seed, TestGraphs::inMemory);
            if (seed % 250 == 249) {
                System.out.println((seed + 1) * QUERIES_PER_WORLD + " traversals agree");
            }
        }
        assertThat(only != null ? Set.copyOf(PLANS) : plans.elementSet()).containsAll(PLANS);
    }

    @Test
    void answersAsTheModelDoesWithElasticsearch() {
        for (long seed = -1; seed >= (Boolean.getBoolean("cardea.soak") ? -100 : -8); seed--) {
            compare(seed, TestGraphs::inMemoryWithElasticsearch);
        }
        assertThat(plans.count("search index")).isGreaterThan(10);
    }

    private void compare(long seed, Supplier<Configuration> backends) {
        Draw draw = new Draw(seed);
        boolean large = seed % (seed < 500 ? 10 : 50) == 9;
        boolean tinyCache = large ? seed % 20 == 9 : seed % 4 == 2;
        Supplier<Configuration> settings = () -> {
            Configuration configuration = backends.get();
            configuration.setProperty("cache.db-cache-size", tinyCache ? "20000" : "0.1");
            return configuration;
        };
        List<World.Event> events = World.draw(draw, large);
        try (World world = new World(settings.get(), events)) {
            Comparison comparison = new Comparison(
                    world, plan -> PLANS.stream().filter(plan::contains).forEach(plans::add));
            for (int i = 0; comparison.compared() < QUERIES_PER_WORLD; i++) {
                Query query = Query.draw(draw, large);
                String mismatch = comparison.mismatch(query);
                if (mismatch != null) {
                    throw new AssertionError("Seed " + seed + ", query " + i + "\n"
                            + new Shrinker(settings).shrink(events, query, mismatch));
                }
            }
        }
    }
}

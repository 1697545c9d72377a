package dev.cardea.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.configuration2.Configuration;

/** Leaves events and steps out of a failing case for as long as it goes on failing. */
final class Shrinker {
    private static final int MAX_TRIES = Integer.getInteger("cardea.shrinks", 200);

    private final Supplier<Configuration> settings;
    private String report;
    private int tries;

    Shrinker(Supplier<Configuration> settings) {
        this.settings = settings;
    }

    String shrink(List<World.Event> allEvents, Query whole, String mismatch) {
        report = mismatch;
        List<World.Event> events = allEvents;
        Query query = whole;
        for (int i = query.middleSeeds().size() - 1; i >= 0; i--) {
            query = fails(events, query.without(i)) ? query.without(i) : query;
        }
        for (int chunk = events.size() / 2; chunk > 0; chunk /= 2) {
            for (int end = events.size(); end >= chunk; end -= chunk) {
                List<World.Event> fewer = new ArrayList<>(events);
                fewer.subList(end - chunk, end).clear();
                events = fails(fewer, query) ? fewer : events;
            }
        }
        return report;
    }

    private boolean fails(List<World.Event> events, Query query) {
        if (++tries > MAX_TRIES) {
            return false;
        }
        try (World world = new World(settings.get(), events)) {
            Comparison comparison = new Comparison(world, plan -> {});
            String mismatch = comparison.mismatch(query);
            // It takes results one by one and all at once, by turns, and only one of those may fail.
            mismatch = mismatch == null ? comparison.mismatch(query) : mismatch;
            report = mismatch == null ? report : mismatch + "\nafter\n" + String.join("\n", world.log);
            return mismatch != null;
        }
    }
}

package dev.cardea.check;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongLongHashMap;
import com.google.common.hash.Hashing;
import dev.cardea.LimitException;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.KeyRule;
import dev.cardea.catalog.Kind;
import dev.cardea.codec.ByteWriter;
import dev.cardea.draft.Constraints;
import dev.cardea.draft.Draft;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Posting;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Tally;
import dev.cardea.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the first walk learns: counts, constraints, the form of every slot, and which derived parts are wrong. */
final class Census implements Walk.Visitor {
    /** More wait for the next round of a repair. */
    private static final int MAX_SLOTS_NOTED = 10_000;

    final Map<Kind, Tally> tallies = Map.of(Kind.VERTEX, Tally.empty(), Kind.EDGE, Tally.empty());
    final List<Long> malformedRuns = new ArrayList<>();
    final List<Long> miscountedRuns = new ArrayList<>();

    /** Then nothing is rebuilt, for what is derived may be the last trace of what is lost. */
    boolean truthIsDamaged;

    private final Draft state;
    private final Catalog catalog;
    private final Findings findings;
    private final List<SearchCheck> searches;
    private final LongLongHashMap balances = new LongLongHashMap();
    private final ByteWriter scratch = new ByteWriter(256);

    Census(Snapshot snapshot, Findings findings, List<SearchCheck> searches) {
        this.state = new Draft(snapshot);
        this.catalog = snapshot.catalog();
        this.findings = findings;
        this.searches = searches;
    }

    /** The parts whose postings are not those that the truth calls for. */
    Set<Long> unbalancedParts() {
        return Arrays.stream(balances.keys().toArray())
                .filter(part -> balances.get(part) != 0)
                .boxed()
                .collect(Collectors.toSet());
    }

    @Override
    public void found(Entry entry) {
        balances.addTo(Parts.of(entry.slot()), hash(entry));
    }

    @Override
    public void expected(Entry entry) {
        balances.addTo(Parts.of(entry.slot()), -hash(entry));
    }

    private long hash(Entry entry) {
        Posting posting = entry.posting();
        scratch.clear();
        scratch.varint(entry.slot())
                .sized(posting.term())
                .varint(posting.first())
                .varint(posting.second())
                .put(entry.payload());
        return Hashing.farmHashFingerprint64()
                .hashBytes(scratch.buffer(), 0, scratch.size())
                .asLong();
    }

    @Override
    public void element(ElementRow row) {
        requireNonNull(tallies.get(row.kind())).add(row, 1);
        searches.forEach(search -> search.note(row));
        if (row.number() > state.head().numbers().of(row.kind()).get()) {
            truthIsDamaged = true;
            findings.add("An element has a number that was never given out", row.describe());
        }
        try {
            checkConstraints(row);
        } catch (LimitException expired) {
            throw expired;
        } catch (RuntimeException e) {
            findings.add("Damage keeps constraints from being checked", row.describe());
        }
    }

    private void checkConstraints(ElementRow row) {
        if (row.hasUserId()) {
            note("An id is not unique", Constraints.checkId(state, row));
        }
        if (row instanceof EdgeRow edge) {
            note(
                    "A multiplicity is broken",
                    Constraints.checkMultiplicity(state, edge, catalog.multiplicity(edge.label())));
        }
        for (IndexDef index : catalog.storedIndexes(row.kind())) {
            if (index.isUnique() && Parts.isWhole(index)) {
                note("A unique index is broken", Constraints.checkIndex(state, index, row));
            }
        }
        int previous = Fields.USER_ID;
        for (int field = row.start(); field < row.end(); field = Fields.after(row.bytes(), field)) {
            int key = Fields.key(row.bytes(), field);
            KeyRule rule = key != previous && row.first(key) == field ? catalog.key(key) : null;
            if (rule != null) {
                note("A declared key is broken", Constraints.checkKey(catalog, rule, row));
            }
            previous = key;
        }
    }

    private void note(String kind, @Nullable String broken) {
        if (broken != null) {
            findings.add(kind, broken);
        }
    }

    @Override
    public void malformed(long slot) {
        findings.add(Parts.name(catalog, slot) + " is unreadable in places", where(slot));
        truthIsDamaged |= !Parts.isDerived(slot);
        if (malformedRuns.size() < MAX_SLOTS_NOTED) {
            malformedRuns.add(slot);
        }
    }

    @Override
    public void edgesWithoutVertex(long vertex) {
        truthIsDamaged = true;
        findings.add("A vertex is missing, although it has edges", "vertex number " + vertex);
    }

    @Override
    public void wrongDegrees(long slot) {
        findings.add("A count of a vertex's edges is wrong", where(slot));
        if (miscountedRuns.size() < MAX_SLOTS_NOTED) {
            miscountedRuns.add(slot);
        }
    }

    private static String where(long slot) {
        return Slots.isRow(slot) || Slots.isEdges(slot) ? "vertex number " + Slots.vertexOf(slot) : "slot " + slot;
    }
}

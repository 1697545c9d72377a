package dev.cardea.commit;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongHashSet;
import dev.cardea.CardeaException;
import dev.cardea.ConflictException;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.KeyRule;
import dev.cardea.catalog.Kind;
import dev.cardea.codec.ByteWriter;
import dev.cardea.draft.Constraints;
import dev.cardea.draft.Draft;
import dev.cardea.draft.ElementChange;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The transactions that share one commit, merged into one draft over the latest snapshot. */
final class Group {
    private final Snapshot latest;
    private final WriteHistory history;
    private final List<List<ElementChange>> accepted = new ArrayList<>();
    private final LongHashSet written = new LongHashSet();
    private final boolean alone;
    private Draft draft;
    private boolean whole = true;

    Group(Snapshot latest, WriteHistory history, int size) {
        this.latest = latest;
        this.history = history;
        this.alone = size == 1;
        draft = new Draft(latest);
    }

    Draft draft() {
        return draft;
    }

    /** False if taking a refused transaction out again has failed, and then nobody's commit may be acknowledged. */
    boolean isWhole() {
        return whole;
    }

    /** Takes a transaction in, or throws and is as before if it {@link #isWhole()}. */
    @SuppressWarnings("ReferenceEquality") // A rename makes new names.
    void add(Draft member) {
        if (alone && member.base() == latest) {
            // It was checked as it was written, against what is still the latest state.
            draft = member;
            return;
        }
        member.base().requireUnexpired();
        if (member.catalog().names() != latest.catalog().names()) {
            throw new ConflictException("A key or label was renamed after this transaction began");
        }
        List<ElementChange> changes = member.changes();
        changes.forEach(change -> checkRaces(member, change));
        whole = false;
        try {
            changes.forEach(this::apply);
            changes.forEach(change -> checkConstraints(member, change));
            whole = true;
        } catch (CardeaException refusal) {
            draft = new Draft(latest);
            accepted.forEach(earlier -> earlier.forEach(this::apply));
            whole = true;
            throw refusal;
        }
        accepted.add(changes);
        if (!alone) {
            WriteSet.addTo(written, member);
        }
    }

    private void checkRaces(Draft member, ElementChange change) {
        ElementRow element = change.element();
        if (change.before() == null) {
            if (change.after() instanceof EdgeRow edge
                    && !(survives(member, edge.out()) && survives(member, edge.in()))) {
                throw new ConflictException("Another transaction removed a vertex of the new " + edge.describe());
            }
        } else if (change.after() == null) {
            if (lost(member, WriteSet.anything(element))) {
                throw new ConflictException(
                        "Another transaction changed " + element.describe() + ", which this one removes");
            }
        } else if (draft.current(element) == null) {
            throw new ConflictException("Another transaction removed " + element.describe());
        } else {
            for (int key : change.keys()) {
                if (lost(member, WriteSet.key(element, key))) {
                    throw new ConflictException("Another transaction changed '"
                            + member.catalog().names().keys().name(key) + "' of " + element.describe());
                }
            }
        }
    }

    private boolean lost(Draft member, long mark) {
        return written.contains(mark) || history.writtenAfter(member.base().sequence(), mark);
    }

    private boolean survives(Draft member, long vertex) {
        ElementChange change = member.changeOf(Kind.VERTEX, vertex);
        return (change != null && change.before() == null) || draft.vertex(vertex) != null;
    }

    private void apply(ElementChange change) {
        ElementRow after = change.after();
        if (change.before() == null) {
            if (after != null) {
                draft.create(after);
            }
            return;
        }
        ElementRow present = requireNonNull(draft.current(change.element()));
        if (after == null) {
            draft.remove(present);
            return;
        }
        // Others may have written other keys meanwhile, and those stay.
        ByteWriter fields = new ByteWriter(after.end() - after.start());
        Fields.copy(present.bytes(), present.start(), present.end(), key -> !change.wrote(key), fields);
        Fields.copy(after.bytes(), after.start(), after.end(), change::wrote, fields);
        draft.update(present, present.withFields(fields.toBytes()), change.keys());
    }

    private void checkConstraints(Draft member, ElementChange change) {
        if (change.after() == null) {
            return;
        }
        ElementRow merged = requireNonNull(draft.current(change.element()));
        if (change.before() == null) {
            refuse(Constraints.checkId(draft, merged));
        }
        refuse(Constraints.checkWrite(draft, change.before(), merged));
        Catalog catalog = draft.catalog();
        if (catalog != member.catalog()) {
            if (change.keys().length > 0) {
                refuse(Constraints.checkChangeable(draft, merged));
            }
            for (KeyRule rule : catalog.declarations().keys().values()) {
                if (!rule.equals(member.catalog().key(rule.key()))) {
                    refuse(Constraints.checkKey(catalog, rule, merged));
                }
            }
        }
    }

    private static void refuse(@Nullable String broken) {
        if (broken != null) {
            throw new ConflictException("Another transaction committed first. " + broken);
        }
    }
}

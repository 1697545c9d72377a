package dev.cardea.check;

import dev.cardea.snapshot.Snapshot;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Consumer;

/** What the second walk learns: which postings of some parts are missing, and which have no reason to be there. */
final class Differences implements Walk.Visitor {
    private final Snapshot snapshot;
    private final Set<Long> parts;
    private final Findings findings;
    private final Consumer<Entry> wrongPlaces;

    Differences(Snapshot snapshot, Set<Long> parts, Findings findings, Consumer<Entry> wrongPlaces) {
        this.snapshot = snapshot;
        this.parts = parts;
        this.findings = findings;
        this.wrongPlaces = wrongPlaces;
    }

    @Override
    public void found(Entry entry) {
        if (parts.contains(Parts.of(entry.slot())) && entry.wanted(snapshot) == null) {
            report(entry, " has an entry that nothing calls for");
        }
    }

    @Override
    public void expected(Entry entry) {
        if (parts.contains(Parts.of(entry.slot()))) {
            byte[] stored = entry.stored(snapshot);
            if (!Arrays.equals(stored, entry.payload())) {
                report(entry, stored == null ? " lacks an entry" : " has an entry that differs from its element");
            }
        }
    }

    private void report(Entry entry, String fault) {
        findings.add(Parts.name(snapshot.catalog(), entry.slot()) + fault, entry.describeOwner());
        wrongPlaces.accept(entry);
    }
}

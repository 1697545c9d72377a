package dev.cardea.management;

import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The edits of one {@link Management}, and the schema that they lead to. */
final class Edits {
    private final SchemaChanges changes;
    private final Catalog start;
    private final List<Consumer<Revision>> made = new ArrayList<>();
    private Revision view;
    private boolean open = true;

    Edits(SchemaChanges changes) {
        this.changes = changes;
        Catalog latest = changes.engine().catalog();
        start = new Catalog(latest.names().copy(), latest.declarations());
        view = Revision.trialOf(start);
    }

    SchemaChanges changes() {
        return changes;
    }

    /** It can still be read after the end. */
    Revision view() {
        return view;
    }

    /** Whether an index of the view has been changed here, and that is not committed yet. */
    boolean isPending(IndexDef index) {
        return open && !index.equals(start.index(index.id()));
    }

    /** @param edit must name things by name, for it is played again on a later schema */
    void make(Consumer<Revision> edit) {
        requireOpen();
        edit.accept(view);
        made.add(edit);
    }

    /** Commits one edit by itself. The view does not show it. */
    void makeAtOnce(Consumer<Revision> edit) {
        requireOpen();
        changes.commit(List.of(edit));
    }

    /** Keeps all the edits that some work makes, or none if it throws. */
    void makeAll(Runnable work) {
        requireOpen();
        int before = made.size();
        try {
            work.run();
        } catch (RuntimeException e) {
            made.subList(before, made.size()).clear();
            view = Revision.trialOf(start);
            made.forEach(edit -> edit.accept(view));
            throw e;
        }
    }

    /** Ends, whatever the outcome, and returns the indexes that were started. */
    @CanIgnoreReturnValue
    List<IndexDef> commit() {
        requireOpen();
        open = false;
        return made.isEmpty() ? List.of() : changes.commit(made);
    }

    void rollback() {
        open = false;
    }

    boolean isOpen() {
        return open && changes.engine().isOpen();
    }

    private void requireOpen() {
        changes.engine().requireOpen();
        checkState(open, "This change of the schema has ended; call openManagement() again");
    }
}

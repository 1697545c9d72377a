package dev.cardea.draft;

import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.codec.Terms;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.LabelTerms;
import dev.cardea.layout.Posting;
import dev.cardea.layout.Slots;
import org.jspecify.annotations.Nullable;

/** The rules that say which postings an element has, for whoever takes postings. */
@FunctionalInterface
public interface Derivation {
    /** Takes a posting to put in a run or, if it has no payload, to remove. */
    void add(long slot, Posting posting);

    /** Changes the postings of an element from those of one state to those of another. Null is no element. */
    default void derive(Catalog catalog, ElementRow element, @Nullable ElementRow before, @Nullable ElementRow after) {
        long number = element.number();
        byte[] address = IndexTerms.payloadOf(element);
        if ((before == null) != (after == null)) {
            byte[] payload = after == null ? null : address;
            if (element instanceof EdgeRow) {
                add(Slots.LOCATOR, new Posting(Fields.EMPTY, number, 0, payload));
            } else {
                add(Slots.LABELS, new Posting(LabelTerms.of(Slots.EVERY_LABEL), number, 0, payload));
                add(Slots.LABELS, new Posting(LabelTerms.of(element.label()), number, 0, payload));
            }
            if (element.hasUserId()) {
                add(Slots.userIds(element.kind()), new Posting(Terms.of(element.id()), number, 0, payload));
            }
        }
        if (element instanceof EdgeRow edge) {
            byte[] fields = after instanceof EdgeRow current ? current.fields() : null;
            add(Slots.edges(edge.out(), true), new Posting(LabelTerms.of(edge.label()), edge.in(), number, fields));
            add(Slots.edges(edge.in(), false), new Posting(LabelTerms.of(edge.label()), edge.out(), number, fields));
        }
        for (IndexDef index : catalog.storedIndexes(element.kind())) {
            if (IndexTerms.differ(index, before, after)) {
                // The removals come first, so a term that both states have stays.
                index(index, before, null);
                index(index, after, address);
            }
        }
    }

    /** Puts an element's entries in an index or, with a null payload, takes them out. */
    private void index(IndexDef index, @Nullable ElementRow row, byte @Nullable [] payload) {
        if (row != null) {
            for (byte[] term : IndexTerms.of(index, row)) {
                add(Slots.index(index.id()), new Posting(term, row.number(), 0, payload));
            }
        }
    }
}

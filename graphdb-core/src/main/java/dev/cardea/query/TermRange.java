package dev.cardea.query;

import com.google.common.primitives.Bytes;
import dev.cardea.codec.Terms;
import dev.cardea.draft.IndexTerms;
import dev.cardea.layout.Stored;

/**
 * The terms from one bound up to but excluding another.
 *
 * @param point whether it is the one term {@code from}, with whatever follows it for later keys
 */
public record TermRange(byte[] from, byte[] to, boolean point) {

    /** The terms of all values. */
    static final TermRange ANY_VALUE = new TermRange(new byte[] {Terms.MISSING + 1}, Stored.TAIL, false);

    static TermRange of(byte[] term) {
        return new TermRange(term, after(term), true);
    }

    /** The bound after everything that starts with these bytes. */
    static byte[] after(byte[] start) {
        return Bytes.concat(start, Stored.TAIL);
    }

    TermRange under(byte[] prefix) {
        return prefix.length == 0
                ? this
                : new TermRange(IndexTerms.join(prefix, from), IndexTerms.join(prefix, to), point);
    }
}

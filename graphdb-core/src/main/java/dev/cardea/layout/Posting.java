package dev.cardea.layout;

import dev.cardea.codec.ByteWriter;
import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a run, to be put or removed. Postings sort by term, then by their two numbers.
 *
 * @param payload null to remove the entry
 */
public record Posting(byte[] term, long first, long second, byte @Nullable [] payload) {

    public static final Comparator<Posting> ORDER = (a, b) -> {
        int byTerm = Arrays.compareUnsigned(a.term, b.term);
        return byTerm != 0
                ? byTerm
                : a.first != b.first ? Long.compare(a.first, b.first) : Long.compare(a.second, b.second);
    };

    /** A place in a run as bytes that sort as postings do. The term may be the mere start of one if both numbers are 0. */
    public static byte[] position(byte[] term, long first, long second) {
        return first == 0
                ? term
                : new ByteWriter(term.length + 18)
                        .put(term)
                        .ordered(first)
                        .ordered(second)
                        .toBytes();
    }
}

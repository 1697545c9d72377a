package dev.cardea.layout;

import dev.cardea.codec.ByteReader;
import dev.cardea.codec.ByteWriter;
import java.util.stream.IntStream;

/** The terms of the runs that are grouped by label. */
public final class LabelTerms {
    private static final byte[][] COMMON =
            IntStream.range(0, 1024).mapToObj(LabelTerms::encode).toArray(byte[][]::new);

    private LabelTerms() {}

    /** The label's term. The next label's is the end of its range. */
    public static byte[] of(int label) {
        return label < COMMON.length ? COMMON[label] : encode(label);
    }

    public static int decode(byte[] bytes, int offset) {
        return (int) new ByteReader(bytes, offset).ordered();
    }

    private static byte[] encode(int label) {
        return new ByteWriter(5).ordered(label).toBytes();
    }
}

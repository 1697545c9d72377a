package dev.cardea.layout;

import dev.cardea.StorageException;
import dev.cardea.codec.ByteReader;
import dev.cardea.codec.ByteWriter;
import dev.cardea.codec.Values;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Which graph a store holds, and in which format.
 *
 * @param incarnation changes whenever the store may be a copy, so that no two copies share a search index
 * @param home the machine and folder in which the incarnation began
 */
public record Identity(String graphId, String incarnation, String home) {
    public static final int FORMAT_VERSION = 1;

    public static Identity ofNewGraph(String home) {
        return new Identity(randomId(), randomId(), home);
    }

    public Identity reincarnated(String newHome) {
        return new Identity(graphId, randomId(), newHome);
    }

    public byte[] encode() {
        ByteWriter out = new ByteWriter(96).varint(FORMAT_VERSION);
        Stream.of(graphId, incarnation, home).forEach(text -> Values.write(out, text));
        return out.toBytes();
    }

    public static Identity decode(byte[] value) {
        ByteReader in = new ByteReader(value);
        long version = in.varint();
        if (version != FORMAT_VERSION) {
            throw new StorageException("The graph is stored in format " + version + ", and this Cardea reads format "
                    + FORMAT_VERSION + "; open it with the release that wrote it, or a later one");
        }
        return new Identity((String) Values.read(in), (String) Values.read(in), (String) Values.read(in));
    }

    private static String randomId() {
        return Long.toUnsignedString(UUID.randomUUID().getLeastSignificantBits(), Character.MAX_RADIX);
    }
}

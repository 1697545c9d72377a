package dev.cardea.bench.data;

import dev.cardea.bench.data.Schema.Index;
import dev.cardea.bench.data.Schema.Purpose;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A large hub with an edge to every leaf, and a small one with edges to a thousand of them, evenly spread. Only those
 * have a key, so finding a neighbour by its key costs the same for both hubs.
 */
public record Hubs(int leaves) implements Dataset {
    public static final int SHARED_LEAVES = 1000;
    public static final long SMALL = -1;
    public static final long LARGE = -2;

    private static final int FIRST_LEAF = 2;

    public static Hubs atScale(double scale) {
        return new Hubs(SHARED_LEAVES * (int) Math.ceil(5000 * scale));
    }

    @Override
    public String name() {
        return "hubs-" + leaves;
    }

    @Override
    public Schema schema() {
        return new Schema(
                List.of("item"),
                List.of("links"),
                Map.of("uid", Long.class),
                List.of(new Index("item", "uid", Purpose.UNIQUE)));
    }

    @Override
    public Stream<Node> nodes() {
        return Stream.concat(
                Stream.of(keyed(SMALL), keyed(LARGE)),
                IntStream.range(0, leaves)
                        .mapToObj(leaf -> leaf % stride() == 0 ? keyed(leaf / stride()) : new Node("item", Map.of())));
    }

    @Override
    public Stream<Link> links() {
        return Stream.concat(
                IntStream.range(0, SHARED_LEAVES)
                        .mapToObj(leaf -> new Link(0, FIRST_LEAF + leaf * stride(), "links", Map.of())),
                IntStream.range(0, leaves).mapToObj(leaf -> new Link(1, FIRST_LEAF + leaf, "links", Map.of())));
    }

    private int stride() {
        return leaves / SHARED_LEAVES;
    }

    private static Node keyed(long uid) {
        return new Node("item", Map.of("uid", uid));
    }
}

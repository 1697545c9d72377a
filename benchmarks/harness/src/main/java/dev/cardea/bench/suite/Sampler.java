package dev.cardea.bench.suite;

import static java.util.Objects.requireNonNull;

import dev.cardea.bench.data.Dataset;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws arguments from a graph's own vertices and edges, so that queries find something. */
final class Sampler {
    private final List<Dataset.Node> nodes;
    private final int[] members;
    private final int[][] successors;
    private final Terms terms;

    Sampler(Dataset dataset, Terms terms) {
        this.terms = terms;
        nodes = dataset.nodes().toList();
        members = IntStream.range(0, nodes.size())
                .filter(number -> nodes.get(number).label().equals(terms.label()))
                .toArray();
        var builders = Stream.generate(IntStream::builder).limit(nodes.size()).toList();
        dataset.links()
                .filter(link -> link.label().equals(terms.edge()))
                .forEach(link -> builders.get(link.from()).add(link.to()));
        successors = builders.stream().map(builder -> builder.build().toArray()).toArray(int[][]::new);
    }

    int size() {
        return members.length;
    }

    /** The value that some vertex has for the property. */
    Object any(String property, SplittableRandom random) {
        return value(members[random.nextInt(members.length)], property);
    }

    /** A different key for each {@code index} below {@link #size()}, in scattered order. */
    Object distinctKey(long index) {
        return value(members[(int) ((index + 1) * 49_979_687 % members.length)], terms.key());
    }

    /** The keys of two different vertices, as {@code key} and {@code other}, with a walk of so many edges between them. */
    Map<String, Object> connected(int steps, SplittableRandom random) {
        while (true) {
            int from = members[random.nextInt(members.length)];
            int to = from;
            for (int step = 0; step < steps && successors[to].length > 0; step++) {
                to = successors[to][random.nextInt(successors[to].length)];
            }
            if (to != from) {
                return Map.of("key", value(from, terms.key()), "other", value(to, terms.key()));
            }
        }
    }

    private Object value(int number, String property) {
        return requireNonNull(nodes.get(number).properties().get(property), property);
    }
}

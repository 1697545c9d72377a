package dev.cardea.bench.data;

import com.google.common.collect.ImmutableMap;
import dev.cardea.bench.data.Schema.Index;
import dev.cardea.bench.data.Schema.Purpose;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * People with six properties, who each know ten others on average. Both degrees follow a power law, and the edges come
 * in random order. Some people also work at a company or follow a topic.
 */
public record SocialGraph(int people) implements Dataset {
    private static final int KNOWN_PER_PERSON = 10;
    private static final int PEOPLE_PER_CITY = 100;
    private static final int PEOPLE_PER_COMPANY = 100;
    private static final int TOPICS = 100;
    private static final int WORDS_PER_BIO = 4;
    private static final int PEOPLE_PER_WORD = 40;

    public static SocialGraph atScale(double scale) {
        return new SocialGraph(Math.max(PEOPLE_PER_CITY, (int) Math.round(100_000 * scale)));
    }

    @Override
    public String name() {
        return "social-" + people;
    }

    @Override
    public Schema schema() {
        return new Schema(
                List.of("person", "company", "topic"),
                List.of("knows", "worksAt", "follows"),
                ImmutableMap.of(
                        "uid", Long.class,
                        "name", String.class,
                        "city", String.class,
                        "age", Integer.class,
                        "score", Double.class,
                        "bio", String.class,
                        "title", String.class,
                        "since", Integer.class),
                List.of(
                        new Index("person", "uid", Purpose.UNIQUE),
                        new Index("person", "name", Purpose.EQUALITY),
                        new Index("person", "city", Purpose.EQUALITY),
                        new Index("person", "score", Purpose.RANGE),
                        new Index("person", "bio", Purpose.TEXT)));
    }

    @Override
    public Stream<Node> nodes() {
        var random = new SplittableRandom(1);
        return IntStream.range(0, people + companies() + TOPICS)
                .mapToObj(number -> number < people
                        ? person(number, random)
                        : new Node(number < people + companies() ? "company" : "topic", Map.of("title", "t" + number)));
    }

    @Override
    public Stream<Link> links() {
        var random = new SplittableRandom(2);
        return Stream.concat(
                IntStream.range(0, people * KNOWN_PER_PERSON).mapToObj(unused -> knows(random)),
                IntStream.range(0, people)
                        .mapToObj(person -> person % 2 == 0
                                ? link(person, people + random.nextInt(companies()), "worksAt", random)
                                : link(person, people + companies() + random.nextInt(TOPICS), "follows", random)));
    }

    public long anyUid(SplittableRandom random) {
        return random.nextInt(people);
    }

    public String anyName(SplittableRandom random) {
        return "person" + anyUid(random);
    }

    public String anyCity(SplittableRandom random) {
        return "city" + random.nextInt(people / PEOPLE_PER_CITY);
    }

    public String anyWord(SplittableRandom random) {
        return "word" + random.nextInt(people * WORDS_PER_BIO / PEOPLE_PER_WORD);
    }

    public static int anyAge(SplittableRandom random) {
        return random.nextInt(18, 80);
    }

    public static int anyYear(SplittableRandom random) {
        return random.nextInt(2000, 2025);
    }

    private int companies() {
        return people / PEOPLE_PER_COMPANY;
    }

    private Node person(int number, SplittableRandom random) {
        String bio = Stream.generate(() -> anyWord(random)).limit(WORDS_PER_BIO).collect(Collectors.joining(" "));
        return new Node(
                "person",
                ImmutableMap.of(
                        "uid",
                        (long) number,
                        "name",
                        "person" + number,
                        "city",
                        anyCity(random),
                        "age",
                        anyAge(random),
                        "score",
                        random.nextDouble(),
                        "bio",
                        bio));
    }

    private Link knows(SplittableRandom random) {
        int from = skewed(random, 1.5, 15_485_863);
        int to = skewed(random, 3, 32_452_843);
        return link(from, to == from ? (to + 1) % people : to, "knows", random);
    }

    /** Draws a rank from a power law. Multiplying by a prime scatters the popular ranks among the people. */
    private int skewed(SplittableRandom random, double exponent, long prime) {
        long rank = (long) (people * Math.pow(random.nextDouble(), exponent));
        return (int) ((rank + 1) * prime % people);
    }

    private static Link link(int from, int to, String label, SplittableRandom random) {
        return new Link(from, to, label, Map.of("since", anyYear(random)));
    }
}

package dev.cardea.backfill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.layout.Posting;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostingSortTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 17, 1024, 20_000})
    void agreesWithTheComparator(int count) {
        Random random = new Random(count);
        byte[] digits = {0, 0, 0, 0, 0, 0, 1, (byte) 0xFF};
        Posting[] postings = new Posting[count];
        for (int i = 0; i < count; i++) {
            byte[] term = new byte[random.nextInt(random.nextBoolean() ? 12 : 90)];
            for (int at = Math.max(0, term.length - 10); at < term.length; at++) {
                term[at] = digits[random.nextInt(digits.length)];
            }
            postings[i] = new Posting(term, random.nextLong(1, Long.MAX_VALUE), 0, null);
        }
        Posting[] expected = Arrays.stream(postings).sorted(Posting.ORDER).toArray(Posting[]::new);

        PostingSort.sort(postings);

        assertThat(postings).isEqualTo(expected);
    }
}

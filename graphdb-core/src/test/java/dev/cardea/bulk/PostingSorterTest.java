package dev.cardea.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.StorageException;
import dev.cardea.codec.Terms;
import dev.cardea.layout.Posting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostingSorterTest {
    @TempDir
    Path folder;

    private record Entry(long slot, Posting posting) {
        @Override
        public String toString() {
            return slot + " " + HexFormat.of().formatHex(posting.term()) + " " + posting.first() + " "
                    + posting.second() + " " + posting.payload().length;
        }
    }

    /** From a posting to a spill up to everything in one. */
    @ParameterizedTest
    @ValueSource(longs = {1, 20_000, 1 << 30})
    void agreesWithASortInMemory(long budget) {
        Random random = new Random(budget);
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < (budget == 1 ? 200 : 5000); i++) {
            long slot = random.nextBoolean() ? random.nextInt(4) : random.nextLong(1L << random.nextInt(1, 41));
            byte[] term = Terms.of("é".repeat(random.nextInt(3) * 20) + random.nextInt(3));
            long first = random.nextLong(1L << random.nextInt(1, 50));
            entries.add(new Entry(slot, new Posting(term, first, random.nextInt(2), new byte[(int) (first % 12)])));
        }
        assertSorts(entries, budget);
    }

    @Test
    void takesMoreBytesThanABufferCanAddress() {
        assertSorts(
                IntStream.range(0, 7)
                        .mapToObj(i -> new Entry(i % 3, new Posting(new byte[0], 9 - i, 0, new byte[(5 << 20) + i])))
                        .toList(),
                1 << 30);
    }

    private void assertSorts(List<Entry> entries, long budget) {
        List<String> sorted = new ArrayList<>();
        try (PostingSorter sorter = new PostingSorter(folder, budget)) {
            for (Entry entry : entries) {
                Posting posting = entry.posting();
                sorter.add(entry.slot(), posting.term(), posting.first(), posting.second(), posting.payload());
            }
            for (MergedSpills spills = sorter.sorted(); !spills.isEmpty(); spills.dropLeast()) {
                sorted.add(new Entry(spills.least().slot(), spills.least().posting(new byte[0])).toString());
            }
        }
        assertThat(sorted)
                .isEqualTo(entries.stream()
                        .sorted(Comparator.comparingLong(Entry::slot).thenComparing(Entry::posting, Posting.ORDER))
                        .map(Entry::toString)
                        .toList());
    }

    @Test
    void aFailureOfTheOtherThreadReachesTheCaller() {
        try (PostingSorter sorter = new PostingSorter(folder.resolve("missing"), 1)) {
            sorter.add(1, new byte[0], 1, 0, new byte[0]);
            assertThatThrownBy(sorter::sorted)
                    .isInstanceOf(StorageException.class)
                    .hasMessageContaining("temporary file");
        }
    }
}

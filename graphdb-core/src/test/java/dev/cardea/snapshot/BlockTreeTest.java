package dev.cardea.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.cardea.layout.Block;
import dev.cardea.layout.BlockBuilder;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Slots;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockTreeTest {
    /** The long prefix makes the fences' first bytes tie. */
    @ParameterizedTest
    @ValueSource(strings = {"", "a long prefix "})
    void isASortedMapWhileItGrowsAndEmpties(String prefix) {
        Random random = new Random(3);
        BlockTree tree = new BlockTree();
        NavigableMap<byte[], Block> model = new TreeMap<>(Arrays::compareUnsigned);
        for (int step = 0; step < 40_000; step++) {
            byte[] fence = (prefix + random.nextInt(2000)).getBytes(UTF_8);
            boolean growing = step / 5000 % 2 == 0;
            if (growing && random.nextInt(5) > 0) {
                Block block = blockUpTo(fence);
                assertThat(tree.put(block)).isSameAs(model.put(fence, block));
            } else {
                byte[] doomed = growing || model.isEmpty()
                        ? fence
                        : random.nextBoolean() ? model.lastKey() : requireNonNullElse(model.ceilingKey(fence), fence);
                assertThat(tree.remove(doomed)).isSameAs(model.remove(doomed));
            }
            byte[] probe = (prefix + random.nextInt(3000)).getBytes(UTF_8);
            assertThat(tree.ceiling(probe))
                    .isSameAs(Iterables.getFirst(model.tailMap(probe).values(), null));
            assertThat(tree.isEmpty()).isEqualTo(model.isEmpty());
            if (step % 1000 == 0) {
                assertThat(tree.blocks()).containsExactlyElementsOf(model.values());
            }
        }
    }

    private static Block blockUpTo(byte[] fence) {
        List<Block> blocks = new ArrayList<>();
        new BlockBuilder().cut(Slots.LABELS, Fields.EMPTY, fence, false, blocks);
        return Iterables.getOnlyElement(blocks);
    }
}

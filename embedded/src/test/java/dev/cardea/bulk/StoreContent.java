package dev.cardea.bulk;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.google.common.collect.Iterables;
import dev.cardea.CardeaGraph;
import dev.cardea.layout.Block;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Head;
import dev.cardea.layout.Keys;
import dev.cardea.layout.Numbers;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Stored;
import dev.cardea.store.Page;
import dev.cardea.store.Row;
import dev.cardea.store.Store;
import dev.cardea.structure.StandardGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** What a graph's store holds, as lines that do not depend on where its blocks are cut. */
final class StoreContent {
    private static final HexFormat HEX = HexFormat.of();

    private StoreContent() {}

    static List<String> of(CardeaGraph graph) {
        Store store = ((StandardGraph) graph).engine().store();
        Head head = Head.decode(store.get(List.of(Keys.HEAD)).get(0));
        Numbers anyNumbers = Head.ofNewGraph().numbers();
        List<String> lines = new ArrayList<>();
        lines.add("counts " + HEX.formatHex(new Head(0, anyNumbers, head.vertices(), head.edges()).encode()));
        lines.add("marked " + (store.get(List.of(Keys.IMPORT)).get(0) != null));
        byte[] expectedLow = {};
        for (Row row : rowsFrom(store, Keys.slot(0, Fields.EMPTY))) {
            long slot = Keys.slotOf(row.key());
            assertArrayEquals(Keys.slot(slot, Keys.fenceOf(row.key())), row.key());
            if (Stored.decode(slot, Keys.fenceOf(row.key()), row.value()) instanceof Block block) {
                assertArrayEquals(expectedLow, block.low());
                expectedLow = block.isTail() ? Fields.EMPTY : block.fence();
                describe(block, lines);
            } else {
                lines.add(slot + " " + Arrays.hashCode(row.value()));
            }
        }
        return lines;
    }

    private static void describe(Block block, List<String> lines) {
        for (int i = 0; i < block.size(); i++) {
            lines.add(block.slot() + " " + HEX.formatHex(block.term(block.groupOf(i))) + " " + block.first(i) + " "
                    + block.second(i) + " "
                    + Arrays.hashCode(Arrays.copyOfRange(block.bytes(), block.payloadStart(i), block.payloadEnd(i))));
        }
        if (block.isTail() && Slots.isEdges(block.slot())) {
            lines.add(block.slot() + " degrees " + Arrays.toString(block.degrees()));
        }
    }

    private static List<Row> rowsFrom(Store store, byte[] start) {
        List<Row> rows = new ArrayList<>();
        for (Page page = new Page(List.of(), true); page.more(); rows.addAll(page.rows())) {
            byte[] from = rows.isEmpty()
                    ? start
                    : Keys.successor(Iterables.getLast(rows).key());
            page = store.scan(from, Stored.TAIL, false, 10_000);
        }
        return rows;
    }
}

package dev.cardea.bulk;

import dev.cardea.layout.VertexRow;
import org.jspecify.annotations.Nullable;

/**
 * A vertex that an edge is about to get.
 *
 * @param created its row, if it is to exist only with that edge
 */
record End(Object id, long number, int label, @Nullable VertexRow created) {
    static End of(VertexRow created) {
        return new End(created.id(), created.number(), created.label(), created);
    }
}

package dev.cardea.loader;

import dev.cardea.LimitException;
import dev.cardea.TransactionTooLargeException;
import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.EdgeRecord;
import dev.cardea.loader.records.Position;
import dev.cardea.loader.records.VertexRecord;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/** Says where in its file a record stands that the graph has refused, and why it was. */
final class Refusals {
    private Refusals() {}

    static RuntimeException of(VertexRecord record, RuntimeException refusal, Predicate<Object> isTaken) {
        return of(record.position(), record.id(), refusal, isTaken, "a vertex", "");
    }

    static RuntimeException of(EdgeRecord record, RuntimeException refusal, Predicate<Object> isTaken) {
        return of(
                record.position(),
                record.id(),
                refusal,
                isTaken,
                "an edge",
                "; --generate-edge-ids gives edges new ids");
    }

    static BadInputException missingEnd(EdgeRecord record, Direction end) {
        Position.Origin origin = record.position().origin();
        return record.position()
                .problem(
                        end == Direction.OUT ? origin.from() : origin.to(),
                        "there is no vertex "
                                + BadInputException.quote(end == Direction.OUT ? record.from() : record.to())
                                + " in the files or the graph; --create-vertices adds missing ones");
    }

    private static RuntimeException of(
            Position position,
            @Nullable Object id,
            RuntimeException refusal,
            Predicate<Object> isTaken,
            String element,
            String advice) {
        if (refusal instanceof TransactionTooLargeException) {
            // That is no fault of the record.
            return refusal;
        }
        return id != null && !(refusal instanceof LimitException) && isTaken.test(id)
                ? position.problem(
                        position.origin().id(),
                        "there is already " + element + " with the id " + BadInputException.quote(id) + advice)
                : position.problem(String.valueOf(refusal.getMessage()));
    }
}

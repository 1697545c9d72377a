package dev.cardea.loader;

import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.EdgeRecord;
import dev.cardea.loader.records.Position;
import dev.cardea.loader.records.VertexRecord;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.structure.Direction;

/** Says where in its file a record stands that the graph has refused, and why it was. */
final class Refusals {
    private Refusals() {}

    static BadInputException of(VertexRecord record, RuntimeException refusal, Predicate<Object> isTaken) {
        Object id = record.id();
        return id != null && isTaken.test(id)
                ? taken(record.position(), "a vertex", id, "")
                : record.position().problem(String.valueOf(refusal.getMessage()));
    }

    static BadInputException of(EdgeRecord record, RuntimeException refusal, Predicate<Object> isTaken) {
        Object id = record.id();
        return id != null && isTaken.test(id)
                ? taken(record.position(), "an edge", id, "; --generate-edge-ids gives edges new ids")
                : record.position().problem(String.valueOf(refusal.getMessage()));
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

    private static BadInputException taken(Position position, String element, Object id, String advice) {
        return position.problem(
                position.origin().id(),
                "there is already " + element + " with the id " + BadInputException.quote(id) + advice);
    }
}

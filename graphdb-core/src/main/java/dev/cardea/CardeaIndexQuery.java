package dev.cardea;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/**
 * A ranked search of one mixed index, in Lucene's query syntax with fields such as {@code v.name}. It finds and scores
 * what has been committed, and returns those elements as the caller's transaction sees them.
 */
public interface CardeaIndexQuery {
    /** An element and how well it matches. Scores compare only within one search. */
    record Result<E extends Element>(E element, double score) {
        public E getElement() {
            return element;
        }

        public double getScore() {
            return score;
        }
    }

    @CanIgnoreReturnValue
    CardeaIndexQuery limit(int limit);

    @CanIgnoreReturnValue
    CardeaIndexQuery offset(int offset);

    /** Orders by a key of the index, after any earlier ones, and not by score. Elements without the key come first. */
    @CanIgnoreReturnValue
    CardeaIndexQuery orderBy(String key, Order order);

    /** What a field has before its dot, in place of {@code v} or {@code e}. */
    @CanIgnoreReturnValue
    CardeaIndexQuery setElementIdentifier(String identifier);

    /** The vertices or the edges, whichever the index holds, best first. */
    Stream<Result<Element>> elementStream();

    Stream<Result<Vertex>> vertexStream();

    Stream<Result<Edge>> edgeStream();

    /** How many {@link #vertexStream()} has, so within the offset and the limit. */
    default long vertexTotals() {
        return vertexStream().count();
    }

    default long edgeTotals() {
        return edgeStream().count();
    }
}

package dev.cardea.loader.records;

import dev.cardea.CardeaException;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** The graph holds something that a format cannot give back as it is. */
public final class FormatLimitException extends CardeaException {
    private static final long serialVersionUID = 1L;

    public FormatLimitException(String format, String what, Element element) {
        super(format + " cannot hold " + what + ", found on " + (element instanceof Vertex ? "vertex " : "edge ")
                + BadInputException.quote(element.id()) + "; GraphSON (.json) holds everything");
    }
}

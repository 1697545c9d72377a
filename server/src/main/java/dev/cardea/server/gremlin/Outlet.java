package dev.cardea.server.gremlin;

import dev.cardea.server.run.Request;
import java.util.Iterator;

/** Where a request's results go. */
public interface Outlet {
    /** Reads the results to their end and gives them to the request as messages. */
    void deliver(Request request, Iterator<?> results);

    /** The client has shown that it knows JanusGraph's types. */
    void preferTypedShapes();
}

package dev.cardea.server.run;

import java.util.Map;

/** What a request does. It runs in the request's transaction, and gives its messages to the request. */
public interface Job {
    /** @param variables the session's, or else an empty map of the request's own */
    void run(Request request, Map<String, Object> variables);

    /** What the client asked for, for the log. */
    String query();
}

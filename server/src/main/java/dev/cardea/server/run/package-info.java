/**
 * Gives each request a thread, a transaction and a deadline.
 *
 * <p>A request without a session runs on a pooled thread and is one transaction. A session's requests run in turn on
 * its own thread, whose transaction spans them. Either way the thread's transactions are under a supervisor, so the
 * rules hold whatever the Gremlin does. No request has a timer: one watchdog looks over those that are running.
 */
@NullMarked
package dev.cardea.server.run;

import org.jspecify.annotations.NullMarked;

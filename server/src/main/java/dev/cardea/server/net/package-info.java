/**
 * The two protocols of the one port. A connection starts as HTTP, and a driver's becomes a WebSocket. These handlers
 * run on the event loops, so they never wait: whatever takes time is a job for another thread.
 */
@NullMarked
package dev.cardea.server.net;

import org.jspecify.annotations.NullMarked;

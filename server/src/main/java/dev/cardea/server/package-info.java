/**
 * The server: TinkerPop's Gremlin Server, with a pipeline of our own behind its one port.
 *
 * <p>{@code net} speaks HTTP and WebSocket on the event loops, and asks {@code access} who is calling. It decodes a
 * request with {@code wire} and hands it, once, to {@code run}, which gives it a thread, a transaction and a deadline.
 * There {@code gremlin} or {@code explorer} produce its results, which are encoded on that thread, inside that
 * transaction.
 */
@NullMarked
package dev.cardea.server;

import org.jspecify.annotations.NullMarked;

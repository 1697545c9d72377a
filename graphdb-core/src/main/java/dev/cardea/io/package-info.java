/**
 * Shapes, predicates and the rarer value types in TinkerPop's formats.
 *
 * <p>Shapes and predicates travel under JanusGraph's type names and layouts, so that its drivers and exports work.
 * {@link dev.cardea.io.CardeaIoRegistry} loses nothing and is for files and for clients that have it. {@link
 * dev.cardea.io.DriverFormats} is for a server, whose clients may know only TinkerPop's own types.
 */
@NullMarked
package dev.cardea.io;

import org.jspecify.annotations.NullMarked;

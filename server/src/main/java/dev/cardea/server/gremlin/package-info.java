/** Turns the protocol's requests into results: bytecode, Gremlin as text and, where it is turned on, Groovy. */
@NullMarked
package dev.cardea.server.gremlin;

import org.jspecify.annotations.NullMarked;

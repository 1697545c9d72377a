/**
 * GraphSON 3 as TinkerPop's {@code io()} step and JanusGraph write it: one vertex a line, with its properties and the
 * edges on both sides. It is read and written token by token, so a vertex with millions of edges needs no memory.
 */
@NullMarked
package dev.cardea.loader.graphson;

import org.jspecify.annotations.NullMarked;

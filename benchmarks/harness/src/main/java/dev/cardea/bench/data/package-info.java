/** The graphs that engines are loaded with. Each is a stream, so that a graph may be larger than the heap. */
@NullMarked
package dev.cardea.bench.data;

import org.jspecify.annotations.NullMarked;

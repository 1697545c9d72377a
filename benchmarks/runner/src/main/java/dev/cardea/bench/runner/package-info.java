/** The command: it starts a JVM for each engine in turn, so that no two share a heap, a class path or the cores. */
@NullMarked
package dev.cardea.bench.runner;

import org.jspecify.annotations.NullMarked;

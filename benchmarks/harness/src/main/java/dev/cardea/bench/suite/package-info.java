/** The tables: for each, a graph, the engines that take part and the workloads that make its rows. */
@NullMarked
package dev.cardea.bench.suite;

import org.jspecify.annotations.NullMarked;

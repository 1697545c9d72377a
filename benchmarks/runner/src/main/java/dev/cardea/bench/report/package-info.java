/** Turns saved results into a table and a chart, and finds the answers that differ. */
@NullMarked
package dev.cardea.bench.report;

import org.jspecify.annotations.NullMarked;

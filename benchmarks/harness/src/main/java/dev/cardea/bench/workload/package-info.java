/**
 * What is asked of an engine. A {@link dev.cardea.bench.workload.Query} is one question in every engine's language, and
 * a {@link dev.cardea.bench.workload.Workload} asks it again and again with fresh arguments: one row of a table.
 */
@NullMarked
package dev.cardea.bench.workload;

import org.jspecify.annotations.NullMarked;

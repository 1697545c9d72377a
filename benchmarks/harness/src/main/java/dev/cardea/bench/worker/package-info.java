/** What runs inside an engine's JVM: it takes a job, loads or measures, and appends its results to a file. */
@NullMarked
package dev.cardea.bench.worker;

import org.jspecify.annotations.NullMarked;

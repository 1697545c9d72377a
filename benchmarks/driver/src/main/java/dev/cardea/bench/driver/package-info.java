/** The client of every server: TinkerPop's Java driver, with GraphBinary. */
@NullMarked
package dev.cardea.bench.driver;

import org.jspecify.annotations.NullMarked;

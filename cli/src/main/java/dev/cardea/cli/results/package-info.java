/** The ways to print what a query returns. */
@NullMarked
package dev.cardea.cli.results;

import org.jspecify.annotations.NullMarked;

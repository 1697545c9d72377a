/**
 * The {@code cardea} command. Each subcommand is one class, listed in {@link dev.cardea.cli.Main}. Results go to standard
 * output and all else to standard error. A subcommand fails by throwing, and the user then sees one line.
 */
@NullMarked
package dev.cardea.cli;

import org.jspecify.annotations.NullMarked;

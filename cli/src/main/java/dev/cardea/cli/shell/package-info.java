/**
 * The shell. {@link dev.cardea.cli.shell.Shell} runs one entry at a time and knows nothing of terminals; {@link
 * dev.cardea.cli.shell.Prompt} gets entries from a person, through JLine.
 */
@NullMarked
package dev.cardea.cli.shell;

import org.jspecify.annotations.NullMarked;

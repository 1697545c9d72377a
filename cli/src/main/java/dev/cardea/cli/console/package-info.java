/** How the command speaks: its streams, its failures and its progress bar. */
@NullMarked
package dev.cardea.cli.console;

import org.jspecify.annotations.NullMarked;

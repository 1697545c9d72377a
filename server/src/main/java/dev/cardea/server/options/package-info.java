/** The server's settings. */
@NullMarked
package dev.cardea.server.options;

import org.jspecify.annotations.NullMarked;

/** Where Gremlin text runs. The commands know only {@link dev.cardea.cli.session.Session}, not where the graph is. */
@NullMarked
package dev.cardea.cli.session;

import org.jspecify.annotations.NullMarked;

/** Where Gremlin text runs. A {@link dev.cardea.cli.session.Session} hides whether the graph is here or on a server. */
@NullMarked
package dev.cardea.cli.session;

import org.jspecify.annotations.NullMarked;

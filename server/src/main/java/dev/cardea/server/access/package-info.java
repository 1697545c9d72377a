/** Who may call: users and their passwords, the names and pages that requests may come by, and TLS. */
@NullMarked
package dev.cardea.server.access;

import org.jspecify.annotations.NullMarked;

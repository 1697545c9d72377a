/** Requests and responses as bytes, through TinkerPop's serializers. Nothing that arrives is trusted to be well-formed. */
@NullMarked
package dev.cardea.server.wire;

import org.jspecify.annotations.NullMarked;

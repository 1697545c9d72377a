/**
 * The contract between the engine and a key-value store. It is small on purpose: a store keeps ordered bytes and makes
 * batches atomic and durable. Isolation, caching and the meaning of the bytes live above it, once, for every store.
 */
@NullMarked
package dev.cardea.store;

import org.jspecify.annotations.NullMarked;

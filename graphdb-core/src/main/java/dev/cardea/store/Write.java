package dev.cardea.store;

import org.jspecify.annotations.Nullable;

/** Puts a value under a key or, if the value is null, deletes the key, which need not exist. */
public record Write(byte[] key, byte @Nullable [] value) {}

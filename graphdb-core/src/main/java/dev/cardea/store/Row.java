package dev.cardea.store;

/** A stored key and its value. */
public record Row(byte[] key, byte[] value) {}

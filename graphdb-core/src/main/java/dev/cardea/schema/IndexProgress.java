package dev.cardea.schema;

/**
 * How far the build of an index is.
 *
 * @param fraction from 0 to 1
 */
public record IndexProgress(String index, double fraction) {}

package dev.cardea.search;

/** A document and how well it matches. */
public record ScoredHit(long id, double score) {}

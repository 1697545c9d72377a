package dev.cardea.search;

/** An order by a NUMBER or KEYWORD field: ascending by a document's least value, or descending by its greatest. */
public record Sort(Field field, boolean descending) {}

package dev.cardea.store;

import java.util.List;

/**
 * What one scan returned.
 *
 * @param more false if the range holds nothing beyond these rows; true if it may
 */
public record Page(List<Row> rows, boolean more) {}

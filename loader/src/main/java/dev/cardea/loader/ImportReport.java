package dev.cardea.loader;

import dev.cardea.loader.records.ElementCounts;
import java.util.List;

/**
 * What an import did.
 *
 * @param skipped how many bad records it left out
 * @param notes what it decided by itself, such as the types of plain columns, a line each
 */
public record ImportReport(ElementCounts imported, long skipped, List<String> notes) {}

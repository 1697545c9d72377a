package dev.cardea.loader;

import dev.cardea.loader.records.ElementCounts;
import java.nio.file.Path;
import java.util.List;

/** What an export wrote, and where. */
public record ExportReport(ElementCounts exported, List<Path> files) {}

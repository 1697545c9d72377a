/**
 * Settings. Each module declares its own {@link dev.cardea.config.Option}s beside the code that reads them, and reads
 * them from {@link dev.cardea.config.Settings}.
 */
@NullMarked
package dev.cardea.config;

import org.jspecify.annotations.NullMarked;

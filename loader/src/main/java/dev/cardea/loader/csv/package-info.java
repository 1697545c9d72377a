/**
 * Tables: Gremlin CSV, {@code neo4j-admin} headers and plain CSV or TSV, as programs and spreadsheets save them.
 *
 * <p>A {@code Table} finds the delimiter and the header and gives rows of text. A {@code Header} says what each column
 * is for. {@code Spelling} reads numbers and dates the way that file writes them, and never guesses: what the file does
 * not settle, an option must.
 */
@NullMarked
package dev.cardea.loader.csv;

import org.jspecify.annotations.NullMarked;

/** A schema as text: JanusGraph's JSON, read and written, and tables for people. It knows only the public interfaces. */
@NullMarked
package dev.cardea.schemafile;

import org.jspecify.annotations.NullMarked;

/** Checks all of a graph's settings before anything is created. The options themselves lie beside the code that reads them. */
@NullMarked
package dev.cardea.settings;

import org.jspecify.annotations.NullMarked;

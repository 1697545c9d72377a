/**
 * The explorer page and what it asks of the server. Every value reaches the page as text, made here, so no id is
 * rounded by JavaScript; the page puts that text into the document as text, never as markup.
 */
@NullMarked
package dev.cardea.server.explorer;

import org.jspecify.annotations.NullMarked;

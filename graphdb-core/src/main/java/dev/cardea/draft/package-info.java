/**
 * A snapshot plus changes that are not committed. A {@link dev.cardea.draft.Draft} derives blocks, index entries and
 * counts from changed elements, and reads see those as they see stored ones. A transaction is a draft and so is a group
 * of commits, so "read your own writes" and "merge into the latest state" are one piece of code.
 */
@NullMarked
package dev.cardea.draft;

import org.jspecify.annotations.NullMarked;

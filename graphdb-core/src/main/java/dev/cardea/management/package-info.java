/**
 * Changes of the schema. A {@link dev.cardea.management.Management} records each call as an edit that names things by
 * their names, and tries it at once on a private {@link dev.cardea.management.Revision}. Committing plays the edits again
 * on the latest schema, checks the data against whatever has become stricter, and stores the result in one commit.
 */
@NullMarked
package dev.cardea.management;

import org.jspecify.annotations.NullMarked;

/**
 * Transactions. A {@link dev.cardea.tx.Tx} is a {@link dev.cardea.draft.Draft} with a life cycle, and with writes that are
 * checked before they change anything, so a refused write leaves no trace and the transaction usable.
 */
@NullMarked
package dev.cardea.tx;

import org.jspecify.annotations.NullMarked;

/**
 * One open graph: its store, snapshots, committer, indexers and background thread, put together and taken apart in the
 * right order. It knows nothing of TinkerPop's elements or of threads' transactions.
 */
@NullMarked
package dev.cardea.engine;

import org.jspecify.annotations.NullMarked;

/**
 * GraphML as TinkerPop, JanusGraph, NetworkX, Gephi and APOC write it. The format knows six types; a key of any other is
 * declared as a string, with its real type in an attribute of our own that other programs ignore.
 */
@NullMarked
package dev.cardea.loader.graphml;

import org.jspecify.annotations.NullMarked;

/**
 * The search contract on Elasticsearch 7 and 8, and on OpenSearch 2.
 *
 * <p>Queries are made with the high-level client's builders and sent through its low-level client, since its typed
 * calls work on Elasticsearch 7 only. {@code Cluster} is the connection, and turns every failure into one of the
 * contract's two. {@code IndexLifecycle} creates, recognises and deletes an index, {@code Bulk} writes it, and
 * {@code SearchCall} reads it, one round trip a page.
 *
 * <p>The client and its Lucene 8 are relocated into this module's jar, so none of their types may be public here.
 */
@NullMarked
package dev.cardea.elasticsearch;

import org.jspecify.annotations.NullMarked;

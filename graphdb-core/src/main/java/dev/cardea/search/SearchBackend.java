package dev.cardea.search;

import java.util.List;

/** A place that holds search indexes. It may be shared with other graphs and other programs. Safe for many threads. */
public interface SearchBackend extends AutoCloseable {

    /**
     * A handle on an index, which need not exist. This does no I/O. One handle at a time is open for a name.
     *
     * @param name at most 150 of {@code a-z 0-9 _ -}, starting with a letter or digit, and used by no other graph
     */
    SearchIndex index(String name, List<Field> fields);

    @Override
    void close();
}

package dev.cardea.query;

/** One key of an order. As in Gremlin, an element that lacks it is left out, and one with several values is an error. */
public record SortKey(String key, boolean descending) {
    @Override
    public String toString() {
        return key + (descending ? " desc" : " asc");
    }
}

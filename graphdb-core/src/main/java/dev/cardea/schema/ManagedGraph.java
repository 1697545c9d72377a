package dev.cardea.schema;

/** A graph whose schema can be read and changed. */
public interface ManagedGraph {
    /** Starts a change of the schema. It locks nothing, and is apart from every transaction on the data. */
    CardeaManagement openManagement();
}

package dev.cardea.schema;

/** A key, a label or an index, as the {@link CardeaManagement} that it came from sees it. Its text is its name. */
public interface SchemaElement {
    String name();
}

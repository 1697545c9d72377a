package dev.cardea.schema;

/** A key or a label. */
public interface SchemaType extends SchemaElement {
    /** False if the name has only been used, so that no rule applies to it. It can still be declared. */
    boolean isDeclared();
}

package dev.cardea.loader.records;

/** Takes what sources read. */
public interface RecordSink {
    void vertex(VertexRecord vertex);

    void edge(EdgeRecord edge);

    /** Hears of a record that cannot be read, although those after it can. It throws to end the import. */
    void reject(Position position, BadInputException problem);

    /** Hears of something that the source decided and the user should know, such as the types of columns. */
    void note(String note);
}

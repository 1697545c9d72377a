package dev.cardea.loader.records;

/** Reads files as records, in little memory. Damage that it cannot read past is a {@link BadInputException}. */
public interface RecordSource {
    void readVertices(RecordSink sink);

    void readEdges(RecordSink sink);

    /** How many bytes both methods will take from {@link InputFile#open()}, for a progress bar. */
    long bytesToRead();

    /** Whether the records bring ids. Such sources go first, so that no generated id takes one of theirs. */
    default boolean hasIds() {
        return true;
    }
}

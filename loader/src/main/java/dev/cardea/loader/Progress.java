package dev.cardea.loader;

/** Hears how far a job has come, often and on the job's thread. */
@FunctionalInterface
public interface Progress {
    Progress NONE = (fraction, elements) -> {};

    /**
     * @param fraction from 0 to 1
     * @param elements the vertices and edges handled so far
     */
    void report(double fraction, long elements);
}

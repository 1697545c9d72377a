package dev.cardea.optimizer.flow;

/** A point of a run whose item a later op may ask for: by a label, as part of the path, or as the sack. */
public final class Place {
    private final String kind;
    private final int number;
    private final Shape shape;

    public Place(String kind, int number, Shape shape) {
        this.kind = kind;
        this.number = number;
        this.shape = shape;
    }

    public Shape shape() {
        return shape;
    }

    /** Each is equal only to itself, but an object's first identity hash is slow to get. */
    @Override
    public int hashCode() {
        return number;
    }

    @Override
    public String toString() {
        return kind + number;
    }
}

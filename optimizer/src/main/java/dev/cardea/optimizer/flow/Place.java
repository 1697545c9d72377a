package dev.cardea.optimizer.flow;

/** A point of a run whose item a later op may ask for: by a label, as part of the path, or as the sack. */
public final class Place {
    private final String name;
    private final Shape shape;

    public Place(String name, Shape shape) {
        this.name = name;
        this.shape = shape;
    }

    public Shape shape() {
        return shape;
    }

    @Override
    public String toString() {
        return name;
    }
}

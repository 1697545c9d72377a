package dev.cardea.optimizer.flow;

/** Goes back to what was noted at a place. */
public record Recall(Place place) implements Op {
    @Override
    public Stage open(Stage input, Flow flow) {
        Recollection noted = new Recollection(place, flow);
        return new Stage(input, new Item(place.shape())) {
            @Override
            public boolean next() {
                boolean more = input.next();
                if (more) {
                    noted.refresh();
                    item.copy(noted.item);
                    item.bulk = input.item.bulk;
                }
                return more;
            }
        };
    }

    @Override
    public Shape output(Shape input) {
        return place.shape();
    }

    @Override
    public String toString() {
        return "recall(" + place + ")";
    }
}

package dev.cardea.catalog;

import java.util.List;

/** The three name spaces. A rename makes new {@code Names}, so that open transactions keep the ones they began with. */
public record Names(Dictionary keys, Dictionary vertexLabels, Dictionary edgeLabels) {

    public static Names empty() {
        return new Names(new Dictionary(), new Dictionary(), new Dictionary());
    }

    /** Names to try things on, which the graph never hears of. */
    public Names copy() {
        return new Names(keys.copy(), vertexLabels.copy(), edgeLabels.copy());
    }

    public Dictionary labels(Kind kind) {
        return kind == Kind.VERTEX ? vertexLabels : edgeLabels;
    }

    /** In the order of the stored format. */
    public List<Dictionary> all() {
        return List.of(keys, vertexLabels, edgeLabels);
    }
}

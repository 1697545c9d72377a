package dev.cardea.server.wire;

import dev.cardea.server.run.Refusal;
import java.util.regex.Pattern;

/** Which classes a request may name. TinkerPop and Jackson initialise any that they are given. */
public final class ClassNames {
    /** Strategies, and the types that {@code typeOf()} is asked about. */
    private static final Pattern NAMEABLE_CLASSES = Pattern.compile(
            "(org\\.apache\\.tinkerpop\\.gremlin\\.(process|structure)|dev\\.cardea\\.(optimizer|attribute))\\.[\\w.$]+|java\\.(lang|math|util|time|nio)\\.\\w+");

    private ClassNames() {}

    public static void check(String name) {
        if (!NAMEABLE_CLASSES.matcher(name).matches()) {
            throw Refusal.forbidden("A request may not name the class " + name);
        }
    }
}

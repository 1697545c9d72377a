package dev.cardea.text;

import dev.cardea.attribute.CardeaP;
import org.antlr.v4.runtime.CommonToken;

/** A token of a template. It keeps no part of the text that it came from, other than what is in the shape. */
final class StandIn extends CommonToken {
    private static final long serialVersionUID = 1L;

    /** What a token stands for. */
    sealed interface Meaning {}

    /** The cases that need no further facts. */
    enum Plain implements Meaning {
        ITSELF,
        LITERAL,
        VARIABLE
    }

    /** An {@code eq} that stands for one of our predicates. */
    record Test(CardeaP.Kind kind) implements Meaning {}

    /** The start of a list that stands for the arguments of a shape. */
    record Shape(ShapeFactory factory) implements Meaning {}

    private final int origin;
    private final transient Meaning meaning;

    StandIn(int type, String text, int origin, Meaning meaning) {
        super(type, text);
        this.origin = origin;
        this.meaning = meaning;
    }

    /** The position in its statement of the token that it stands for. */
    int origin() {
        return origin;
    }

    Meaning meaning() {
        return meaning;
    }

    @Override
    public String getText() {
        return meaning == Plain.LITERAL || meaning == Plain.VARIABLE
                ? Binding.current().literal(origin)
                : text;
    }
}

package dev.cardea;

/** Input or work passed one of the stated limits. The graph stays usable. */
public class LimitException extends CardeaException {
    private static final long serialVersionUID = 1L;

    public LimitException(String message) {
        super(message);
    }
}

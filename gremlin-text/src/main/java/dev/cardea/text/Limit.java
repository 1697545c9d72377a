package dev.cardea.text;

import dev.cardea.LimitException;
import java.util.Locale;

/** The limits on Gremlin text, which keep the work of reading it within a small heap and an ordinary stack. */
enum Limit {
    CHARACTERS(8_000_000, "Gremlin text may have at most %,d characters"),
    TOKENS(1_000_000, "Gremlin text may have at most %,d tokens"),
    STATEMENT_TOKENS(250_000, "A statement may have at most %,d tokens; pass a long list as a variable"),
    CALLS(2_500, "A statement may chain at most %,d calls; split it into several"),
    NESTING(100, "Brackets may nest at most %,d deep"),
    DIGITS(10_000, "A number may have at most %,d digits"),
    RANGE(1_000_000, "A range may have at most %,d members");

    private final int most;
    private final String message;

    Limit(int most, String message) {
        this.most = most;
        this.message = message;
    }

    int most() {
        return most;
    }

    void check(long amount) {
        if (amount > most) {
            throw new LimitException(String.format(Locale.ROOT, message, most));
        }
    }
}

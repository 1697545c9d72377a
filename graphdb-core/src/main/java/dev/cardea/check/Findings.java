package dev.cardea.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Problems, one line for each kind however many there are. */
final class Findings {
    private final Map<String, Cases> byKind = new LinkedHashMap<>();

    private static final class Cases {
        final String first;
        long count;

        Cases(String first) {
            this.first = first;
        }
    }

    void add(String kind, String example) {
        byKind.computeIfAbsent(kind, unused -> new Cases(example)).count++;
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        byKind.forEach((kind, cases) -> lines.add(kind + ": " + cases.first
                + (cases.count == 1 ? "" : String.format(Locale.ROOT, ", and %,d more", cases.count - 1))));
        return lines;
    }
}

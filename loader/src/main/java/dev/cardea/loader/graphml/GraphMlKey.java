package dev.cardea.loader.graphml;

import dev.cardea.loader.records.TextType;

/**
 * A {@code <key>}: one property name with one type.
 *
 * @param domain {@code node}, {@code edge} or {@code all}
 */
record GraphMlKey(String domain, String name, TextType type) {
    static final String NAMESPACE = "http://graphml.graphdrawing.org/xmlns";
    static final String OWN_NAMESPACE = "urn:cardea:graphml";
    static final String NODE = "node";
    static final String EDGE = "edge";

    /** The key under which TinkerPop keeps the label. */
    static String labelName(String domain) {
        return domain.equals(NODE) ? "labelV" : "labelE";
    }

    boolean appliesTo(String element) {
        return domain.equals(element) || domain.equals("all");
    }
}

package dev.cardea.server.access;

/** Someone who has logged in. */
public record User(String name, boolean mayWrite) {
    /** Everyone, on a server that has no users. */
    public static final User ANYONE = new User("-", true);
}

package dev.cardea.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import at.favre.lib.crypto.bcrypt.BCrypt;
import dev.cardea.CardeaException;
import java.util.regex.Pattern;

/** Passwords are kept as bcrypt hashes, which is also what {@code htpasswd -B} makes. */
public final class Passwords {
    private static final int COST = 10;
    private static final int MAX_BYTES = 71;
    private static final Pattern HASH = Pattern.compile("\\$2[aby]\\$(0[4-9]|1[0-6])\\$[./A-Za-z0-9]{53}");

    private Passwords() {}

    public static String hash(String password) {
        byte[] bytes = password.getBytes(UTF_8);
        if (bytes.length == 0 || bytes.length > MAX_BYTES) {
            throw new CardeaException("A password must have 1 to " + MAX_BYTES + " bytes");
        }
        return new String(BCrypt.withDefaults().hash(COST, bytes), UTF_8);
    }

    static boolean isHash(String text) {
        return HASH.matcher(text).matches();
    }

    static boolean matches(String password, String hash) {
        byte[] bytes = password.getBytes(UTF_8);
        return bytes.length <= MAX_BYTES && BCrypt.verifyer().verify(bytes, hash.getBytes(UTF_8)).verified;
    }
}

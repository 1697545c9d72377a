package dev.cardea.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.HashCode;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.cardea.ConfigurationException;
import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import dev.cardea.server.options.ServerOptions;
import dev.cardea.server.run.Refusal;
import dev.cardea.server.run.Runner;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** The users that the settings name. Hashing is slow by design, so it has a thread of its own and is done once a password. */
public final class Users implements AutoCloseable {
    private static final Pattern KEY = Pattern.compile("([^:\\s]+)\\.(password-hash|role)");
    private static final Option<String> HASH =
            Option.text("password-hash", null, "What `cardea hash-password` prints.");
    private static final Option<String> ROLE =
            Option.choice("role", "reader", List.of("reader", "writer"), "Whether the user may change the graph.");
    private static final int MAX_WAITING_LOGINS = 1_024;

    private record Account(User user, String hash) {}

    private final Map<String, Account> accounts = new HashMap<>();
    private final Map<String, HashCode> proven = new ConcurrentHashMap<>();
    private final HashFunction fingerprint;
    private final ExecutorService verifier = new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(MAX_WAITING_LOGINS), Runner.named("login"));

    public Users(Settings settings) {
        Settings users = settings.under(ServerOptions.USERS);
        for (String key : users.asMap().keySet()) {
            Matcher parts = KEY.matcher(key);
            if (!parts.matches()) {
                throw new ConfigurationException(
                        ServerOptions.USERS + "." + key + " is not a setting; a user has a password-hash and a role");
            }
            Settings own = users.under(parts.group(1));
            if (!Passwords.isHash(own.get(HASH))) {
                throw new ConfigurationException(
                        own.fullKey(HASH) + " is not a bcrypt hash; make one with `cardea hash-password`");
            }
            accounts.put(
                    parts.group(1),
                    new Account(new User(parts.group(1), own.get(ROLE).equals("writer")), own.get(HASH)));
        }
        byte[] secret = new byte[32];
        new SecureRandom().nextBytes(secret);
        fingerprint = Hashing.hmacSha256(secret);
    }

    public boolean isEmpty() {
        return accounts.isEmpty();
    }

    /** Checks an HTTP {@code Authorization} header. The future fails with a {@link Refusal}. */
    public CompletableFuture<User> logInBasic(@Nullable String header) {
        if (isEmpty()) {
            return CompletableFuture.completedFuture(User.ANYONE);
        }
        String scheme = "Basic ";
        if (header == null || !header.regionMatches(true, 0, scheme, 0, scheme.length())) {
            return CompletableFuture.failedFuture(
                    new Refusal(ResponseStatusCode.UNAUTHORIZED, "The server needs a user name and password"));
        }
        List<String> parts = Splitter.on(':').limit(2).splitToList(decode(header.substring(scheme.length())));
        return parts.size() == 2 ? logIn(parts.get(0), parts.get(1)) : CompletableFuture.failedFuture(wrong());
    }

    /** Checks a SASL PLAIN message, as drivers send it. The future fails with a {@link Refusal}. */
    public CompletableFuture<User> logInSasl(String message) {
        List<String> parts = Splitter.on('\0').limit(3).splitToList(decode(message));
        return parts.size() == 3 ? logIn(parts.get(1), parts.get(2)) : CompletableFuture.failedFuture(wrong());
    }

    private CompletableFuture<User> logIn(String name, String password) {
        HashCode print = fingerprint.hashString(password, UTF_8);
        Account account = accounts.get(name);
        if (account != null && print.equals(proven.get(name))) {
            return CompletableFuture.completedFuture(account.user());
        }
        try {
            return CompletableFuture.supplyAsync(() -> verify(account, password, print), verifier);
        } catch (RejectedExecutionException e) {
            return CompletableFuture.failedFuture(
                    new Refusal(ResponseStatusCode.TOO_MANY_REQUESTS, "Too many logins are waiting; try again"));
        }
    }

    private User verify(@Nullable Account account, String password, HashCode print) {
        if (account == null) {
            // It takes as long as a wrong password, so that names cannot be told from the time.
            boolean unused = Passwords.matches(
                    password, accounts.values().iterator().next().hash());
            throw wrong();
        }
        if (!print.equals(proven.get(account.user().name())) && !Passwords.matches(password, account.hash())) {
            throw wrong();
        }
        proven.put(account.user().name(), print);
        return account.user();
    }

    private static String decode(String base64) {
        try {
            return new String(Base64.getDecoder().decode(base64.strip()), UTF_8);
        } catch (IllegalArgumentException e) {
            return "";
        }
    }

    private static Refusal wrong() {
        return new Refusal(ResponseStatusCode.UNAUTHORIZED, "The user name or password is wrong");
    }

    @Override
    public void close() {
        verifier.shutdownNow();
    }
}

package dev.cardea.server.access;

import com.google.common.base.Ascii;
import com.google.common.net.HostAndPort;
import com.google.common.net.HttpHeaders;
import com.google.common.net.InetAddresses;
import dev.cardea.config.Settings;
import dev.cardea.server.options.ServerOptions;
import dev.cardea.server.run.Refusal;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps other sites' pages out. A browser can reach loopback, so a page could call the server directly, which shows in
 * {@code Origin}, or under a name of its own that it points here, which shows in {@code Host}.
 */
public final class Origins {
    private final Set<String> names = new HashSet<>(Set.of("localhost"));
    private final Set<String> siteNames = new HashSet<>();
    private final boolean loopback;

    public Origins(Settings settings, boolean loopback) {
        this.loopback = loopback;
        settings.get(ServerOptions.HOST_NAMES).forEach(name -> siteNames.add(Ascii.toLowerCase(name)));
        names.addAll(siteNames);
        names.add(Ascii.toLowerCase(settings.get(ServerOptions.HOST)));
    }

    /** @param header a request's headers, by name */
    public void check(Function<String, @Nullable String> header) {
        String host = header.apply(HttpHeaders.HOST);
        // Browsers always send one, and the Java driver over HTTP never does.
        if (host != null && !isOurs(nameIn(host))) {
            throw Refusal.forbidden(
                    "The Host header does not name this server; add its name to " + ServerOptions.HOST_NAMES.key());
        }
        String origin = header.apply(HttpHeaders.ORIGIN);
        if (origin != null) {
            String site = origin.replaceFirst("^(https?|wss?)://", "");
            // Behind a proxy the page's site need not be the Host that arrives here.
            if (!site.equalsIgnoreCase(host) && !siteNames.contains(nameIn(site))) {
                throw foreignPage();
            }
        }
    }

    /** For a GET that runs a query, which a page can cause with a link or an image and so without an {@code Origin}. */
    public static void checkNotLinked(Function<String, @Nullable String> header) {
        String site = header.apply(HttpHeaders.SEC_FETCH_SITE);
        if (site != null && !site.equals("same-origin") && !site.equals("none")) {
            throw foreignPage();
        }
    }

    private boolean isOurs(String name) {
        return names.contains(name)
                || (InetAddresses.isInetAddress(name)
                        && (!loopback || InetAddresses.forString(name).isLoopbackAddress()));
    }

    private static String nameIn(String authority) {
        try {
            return Ascii.toLowerCase(HostAndPort.fromString(authority).getHost());
        } catch (IllegalArgumentException e) {
            return "";
        }
    }

    private static Refusal foreignPage() {
        return Refusal.forbidden("The request comes from a page of another origin");
    }
}

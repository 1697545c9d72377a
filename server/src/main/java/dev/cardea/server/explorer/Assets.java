package dev.cardea.server.explorer;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The page's files, which all come from the class path. */
public final class Assets {
    private static final Pattern OWN_FILE = Pattern.compile("/explorer/([a-z]+\\.(\\w+))");
    private static final ImmutableMap<String, String> TYPES = ImmutableMap.of(
            "html", "text/html; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "svg", "image/svg+xml");

    public record Asset(String contentType, byte[] bytes) {}

    private Assets() {}

    public static @Nullable Asset find(String path) {
        Matcher file = OWN_FILE.matcher(path.equals("/") ? "/explorer/index.html" : path);
        String type = file.matches() ? TYPES.get(file.group(2)) : null;
        if (type == null) {
            return null;
        }
        try (InputStream in =
                Assets.class.getResourceAsStream(file.group(1).equals("cytoscape.js") ? cytoscape() : file.group(1))) {
            return in == null ? null : new Asset(type, in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String cytoscape() throws IOException {
        Properties jar = new Properties();
        try (InputStream in = Resources.getResource("META-INF/maven/org.webjars.npm/cytoscape/pom.properties")
                .openStream()) {
            jar.load(in);
        }
        return "/META-INF/resources/webjars/cytoscape/" + jar.getProperty("version") + "/dist/cytoscape.esm.min.mjs";
    }
}

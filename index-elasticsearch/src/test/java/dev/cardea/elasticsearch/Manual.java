package dev.cardea.elasticsearch;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The page about this module, whose examples the tests run. */
final class Manual {
    private Manual() {}

    static String text() throws IOException {
        return Files.readString(Path.of(System.getProperty("cardea.root"), "docs", "elasticsearch.md"));
    }

    /** The code blocks in one language, joined. */
    static String examples(String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(text())
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
    }

    static Map<String, String> settings() throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(examples("properties")));
        return Maps.fromProperties(properties);
    }
}

package dev.cardea.config;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import dev.cardea.ConfigurationException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.PropertiesConfiguration;
import org.apache.commons.configuration2.ex.ConfigurationRuntimeException;

/** Reads a graph's properties file. */
public final class PropertiesFile {
    private PropertiesFile() {}

    /** Reads the file as UTF-8. Relative paths in it are made to start at its folder. */
    public static Configuration read(Path file) {
        PropertiesConfiguration properties = new PropertiesConfiguration();
        try {
            String text = Files.readString(file);
            properties.read(new StringReader(CharMatcher.is('\uFEFF').trimLeadingFrom(text)));
        } catch (CharacterCodingException e) {
            throw new ConfigurationException(file + " is not a properties file in UTF-8", e);
        } catch (IOException
                | org.apache.commons.configuration2.ex.ConfigurationException
                | ConfigurationRuntimeException e) {
            throw new ConfigurationException("Cannot read " + file + ": " + e.getMessage(), e);
        }
        Configuration settings = new BaseConfiguration();
        properties.getKeys().forEachRemaining(key -> {
            // As in java.util.Properties, the last of several lines with one key counts.
            String value = requireNonNull(Iterables.getLast(properties.getList(String.class, key)));
            settings.setProperty(
                    key,
                    isPath(key) && !value.isBlank()
                            ? file.toAbsolutePath()
                                    .resolveSibling(value)
                                    .normalize()
                                    .toString()
                            : value);
        });
        return settings;
    }

    private static boolean isPath(String key) {
        return Stream.of(".directory", ".root", ".file", ".location").anyMatch(key::endsWith);
    }
}

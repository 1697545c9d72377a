package dev.cardea.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteSource;
import com.google.common.io.CharSource;
import com.google.common.io.MoreFiles;
import dev.cardea.ConfigurationException;
import dev.cardea.StorageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/**
 * The files of a backup, as lines of text that end with their own checksum.
 *
 * @param checksums by the file's name
 */
record Manifest(SortedMap<String, String> checksums) {
    static final String NAME = "cardea.backup";

    private static final String TITLE = "A backup of a Cardea graph; use 'cardea restore'. The CRC32C of each file:\n";
    private static final Pattern LINE = Pattern.compile("^([0-9a-f]{8}) (\\w[\\w.-]*)$", Pattern.MULTILINE);

    static Manifest of(List<Path> files) throws IOException {
        SortedMap<String, String> checksums = new TreeMap<>();
        for (Path file : files) {
            checksums.put(file.getFileName().toString(), checksum(MoreFiles.asByteSource(file)));
        }
        return new Manifest(checksums);
    }

    static Manifest read(Path backup) throws IOException {
        if (!Files.isRegularFile(backup.resolve(NAME))) {
            throw new ConfigurationException(backup + " is not a finished backup: it has no file " + NAME);
        }
        byte[] bytes = Files.readAllBytes(backup.resolve(NAME));
        Manifest manifest = new Manifest(new TreeMap<>());
        LINE.matcher(new String(bytes, UTF_8))
                .results()
                .forEach(line -> manifest.checksums.put(line.group(2), line.group(1)));
        if (!Arrays.equals(bytes, manifest.toBytes())) {
            throw damaged(backup, NAME + " fails its checksum");
        }
        return manifest;
    }

    byte[] toBytes() throws IOException {
        StringBuilder text = new StringBuilder(TITLE);
        checksums.forEach((name, checksum) -> text.append(checksum + " " + name + "\n"));
        return (text + "and of these lines: " + checksum(CharSource.wrap(text).asByteSource(UTF_8)) + "\n")
                .getBytes(UTF_8);
    }

    void requirePresent(Path backup) {
        for (String name : checksums.keySet()) {
            if (!Files.isRegularFile(backup.resolve(name))) {
                throw damaged(backup, name + " is missing");
            }
        }
    }

    /** @param folder the backup, or a copy of it */
    void requireIntact(Path backup, Path folder) throws IOException {
        for (Map.Entry<String, String> file : checksums.entrySet()) {
            if (!file.getValue().equals(checksum(MoreFiles.asByteSource(folder.resolve(file.getKey()))))) {
                throw damaged(backup, file.getKey() + " fails its checksum");
            }
        }
    }

    private static String checksum(ByteSource bytes) throws IOException {
        CRC32C checksum = new CRC32C();
        bytes.copyTo(new CheckedOutputStream(OutputStream.nullOutputStream(), checksum));
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    private static StorageException damaged(Path backup, String how) {
        return new StorageException("The backup in " + backup + " is damaged: " + how);
    }
}

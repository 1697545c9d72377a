package dev.cardea.structure;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;
import org.apache.tinkerpop.shaded.jackson.core.json.JsonWriteFeature;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.apache.tinkerpop.shaded.jackson.databind.module.SimpleModule;

/**
 * JSON with every character outside ASCII as an escape. TinkerPop's GraphSON reader and writer pass each line through
 * the platform's charset, which under a POSIX locale would turn those characters into question marks.
 */
final class AsciiJson {
    private static final int CHUNK_CHARS = 8192;

    private AsciiJson() {}

    /** Makes a mapper write such JSON. */
    @SuppressWarnings("serial") // Modules are not stored.
    static SimpleModule module() {
        return new SimpleModule("cardea-ascii") {
            @Override
            public void setupModule(SetupContext context) {
                context.<ObjectMapper>getOwner().configure(JsonWriteFeature.ESCAPE_NON_ASCII.mappedFeature(), true);
            }
        };
    }

    /** The same JSON as a stream in UTF-8 holds. Bytes that are not UTF-8 are an error. */
    @SuppressWarnings("InputStreamSlowMultibyteRead")
    static InputStream escaping(InputStream utf8) {
        Reader text = new InputStreamReader(utf8, UTF_8.newDecoder());
        return new InputStream() {
            private final char[] chunk = new char[CHUNK_CHARS];
            private byte[] escaped = {};
            private int at;

            @Override
            public int read() throws IOException {
                return at < escaped.length || refill() ? escaped[at++] : -1;
            }

            private boolean refill() throws IOException {
                int length;
                try {
                    length = text.read(chunk);
                } catch (CharacterCodingException e) {
                    throw new IOException("it is not UTF-8", e);
                }
                StringBuilder ascii = new StringBuilder();
                for (int i = 0; i < length; i++) {
                    if (chunk[i] < 0x80) {
                        ascii.append(chunk[i]);
                    } else {
                        ascii.append("\\u").append(HexFormat.of().toHexDigits(chunk[i]));
                    }
                }
                escaped = ascii.toString().getBytes(US_ASCII);
                at = 0;
                return length > 0;
            }
        };
    }
}

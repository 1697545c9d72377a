package dev.cardea.server.wire;

import com.google.common.base.Throwables;
import dev.cardea.CardeaException;
import dev.cardea.server.options.ServerOptions;
import dev.cardea.server.run.Refusal;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.io.IOException;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;

/** Writes a response, and gives up as soon as it passes the limit on its size. */
public final class BoundedResponse {
    /** What goes in a response. */
    public interface Content {
        void writeTo(ByteBuf bytes) throws IOException;
    }

    private BoundedResponse() {}

    /** A new buffer with the content. */
    public static ByteBuf write(String mimeType, ByteBufAllocator allocator, int maxBytes, Content content) {
        ByteBuf bytes = allocator.buffer(512, maxBytes);
        boolean written = false;
        try {
            content.writeTo(bytes);
            written = true;
            return bytes;
        } catch (IOException | IndexOutOfBoundsException e) {
            Throwable cause = Throwables.getRootCause(e);
            if (cause instanceof CardeaException failure) {
                throw failure;
            }
            // Netty's way to say that a buffer is at its greatest size.
            throw new Refusal(
                    ResponseStatusCode.SERVER_ERROR_SERIALIZATION,
                    cause instanceof IndexOutOfBoundsException
                            ? "The response is larger than " + maxBytes + " bytes ("
                                    + ServerOptions.MAX_RESPONSE_SIZE.key() + ")"
                            : "A result cannot be sent as " + mimeType + ": " + cause.getMessage());
        } finally {
            if (!written) {
                bytes.release();
            }
        }
    }
}

package dev.cardea.server.wire;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.cardea.io.DriverFormats;
import dev.cardea.server.run.Refusal;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;
import org.apache.tinkerpop.gremlin.structure.io.graphson.TypeInfo;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.apache.tinkerpop.gremlin.util.ser.SerTokens;
import org.jspecify.annotations.Nullable;

/** The formats that the server speaks. */
@SuppressWarnings("ImmutableEnumChecker") // A codec is built once, when first needed, and never changes.
public enum Format {
    GRAPHBINARY(SerTokens.MIME_GRAPHBINARY_V1, BinaryCodec::new),
    /** The Gremlin Console's: each result is its {@code toString()}. */
    GRAPHBINARY_STRINGS(SerTokens.MIME_GRAPHBINARY_V1 + "-stringd", BinaryCodec::new),
    GRAPHSON_2(SerTokens.MIME_GRAPHSON_V2, types -> new JsonCodec(types, GraphSONVersion.V2_0, TypeInfo.PARTIAL_TYPES)),
    GRAPHSON_2_UNTYPED(
            SerTokens.MIME_GRAPHSON_V2_UNTYPED, types -> new JsonCodec(types, GraphSONVersion.V2_0, TypeInfo.NO_TYPES)),
    GRAPHSON_3(SerTokens.MIME_GRAPHSON_V3, types -> new JsonCodec(types, GraphSONVersion.V3_0, TypeInfo.PARTIAL_TYPES)),
    GRAPHSON_3_UNTYPED(
            SerTokens.MIME_GRAPHSON_V3_UNTYPED, types -> new JsonCodec(types, GraphSONVersion.V3_0, TypeInfo.NO_TYPES));

    private static final ImmutableMap<String, Format> BY_MIME_TYPE =
            Maps.uniqueIndex(List.of(values()), Format::mimeType);

    private final String mimeType;
    private final Supplier<Codec> shapesAsText;
    private final Supplier<Codec> typedShapes;

    Format(String mimeType, Function<DriverFormats, Codec> codec) {
        this.mimeType = mimeType;
        shapesAsText = Suppliers.memoize(() -> codec.apply(DriverFormats.SHAPES_AS_TEXT));
        typedShapes = Suppliers.memoize(() -> codec.apply(DriverFormats.TYPED_SHAPES));
    }

    /** Null if the server does not speak it. Plain JSON means GraphSON 3, as on a stock server. */
    public static @Nullable Format of(String mimeType) {
        return mimeType.equals(SerTokens.MIME_JSON) ? GRAPHSON_3 : BY_MIME_TYPE.get(mimeType);
    }

    public String mimeType() {
        return mimeType;
    }

    /** Reads a request, and leaves the buffer as it was. */
    public RequestMessage read(ByteBuf bytes) {
        try {
            return shapesAsText.get().read(bytes.duplicate());
        } catch (IOException | RuntimeException | StackOverflowError e) {
            Throwable cause = Throwables.getRootCause(e);
            String problem = Objects.requireNonNullElseGet(cause.getMessage(), cause::toString);
            throw new Refusal(
                    ResponseStatusCode.REQUEST_ERROR_MALFORMED_REQUEST,
                    "The request is not valid " + mimeType + ": "
                            + problem.lines().findFirst().orElse(""));
        }
    }

    /** The id of a request that {@link #read} refused, if that much can be made out. A driver needs it to see the error. */
    public @Nullable UUID readId(ByteBuf bytes) {
        try {
            return shapesAsText.get().readId(bytes.duplicate());
        } catch (IOException | RuntimeException e) {
            return null;
        }
    }

    /** A new buffer with the response. Elements in it are read through the calling thread's transaction. */
    public ByteBuf write(ResponseMessage response, boolean typed, ByteBufAllocator allocator, int maxBytes) {
        Codec codec = (typed ? typedShapes : shapesAsText).get();
        return BoundedResponse.write(mimeType, allocator, maxBytes, bytes -> codec.write(response, bytes));
    }
}

package dev.cardea.server.run;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import dev.cardea.CardeaException;
import dev.cardea.ReadOnlyException;
import dev.cardea.StorageException;
import dev.cardea.config.Option;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.tinkerpop.gremlin.process.traversal.Failure;
import org.apache.tinkerpop.gremlin.structure.util.TemporaryException;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Why a request failed, as the client is told. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int MAX_MESSAGE_CHARS = 4_000;
    private static final Logger LOG = LoggerFactory.getLogger(Refusal.class);

    private final ResponseStatusCode code;

    public Refusal(ResponseStatusCode code, String message) {
        this(code, message, null);
    }

    public Refusal(ResponseStatusCode code, String message, @Nullable Throwable cause) {
        super(Ascii.truncate(message, MAX_MESSAGE_CHARS, "..."), cause, false, false);
        this.code = code;
    }

    public static Refusal invalid(String message) {
        return new Refusal(ResponseStatusCode.REQUEST_ERROR_INVALID_REQUEST_ARGUMENTS, message);
    }

    public static Refusal forbidden(String message) {
        return new Refusal(ResponseStatusCode.FORBIDDEN, message);
    }

    static Refusal stopping() {
        return new Refusal(ResponseStatusCode.SERVER_ERROR_TEMPORARY, "The server is stopping");
    }

    /** The limit that a setting states has been reached. */
    public static Refusal beyond(Option<?> limit, String problem) {
        return new Refusal(ResponseStatusCode.TOO_MANY_REQUESTS, problem + " (" + limit.key() + ")");
    }

    /** Looks through the wrappers that TinkerPop, Groovy and Jackson put around the real cause. */
    public static Refusal of(Throwable failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof Refusal refusal) {
                return refusal;
            }
            if (cause instanceof StackOverflowError) {
                return invalid("The request has too many steps, or nests too deeply");
            }
            ResponseStatusCode code = codeOf(cause);
            if (code == ResponseStatusCode.SERVER_ERROR) {
                LOG.error("A request failed", failure);
            }
            if (code != null) {
                return new Refusal(code, messageOf(cause), cause);
            }
        }
        return new Refusal(ResponseStatusCode.SERVER_ERROR_EVALUATION, messageOf(failure), failure);
    }

    private static @Nullable ResponseStatusCode codeOf(Throwable cause) {
        if (cause instanceof TemporaryException) {
            return ResponseStatusCode.SERVER_ERROR_TEMPORARY;
        }
        if (cause instanceof Failure) {
            return ResponseStatusCode.SERVER_ERROR_FAIL_STEP;
        }
        if (cause instanceof ReadOnlyException) {
            return ResponseStatusCode.FORBIDDEN;
        }
        if (cause instanceof StorageException || cause instanceof VirtualMachineError) {
            return ResponseStatusCode.SERVER_ERROR;
        }
        return cause instanceof CardeaException ? ResponseStatusCode.SERVER_ERROR_EVALUATION : null;
    }

    private static String messageOf(Throwable failure) {
        if (failure.getMessage() == null && failure instanceof NoSuchElementException) {
            return "The traversal has no next result";
        }
        return Objects.requireNonNullElseGet(failure.getMessage(), failure::toString);
    }

    public ResponseStatusCode code() {
        return code;
    }

    /** What drivers expect beside the message. The stack trace stays on the server. */
    public Map<String, Object> attributes() {
        Throwable cause = getCause();
        if (cause == null) {
            return Map.of();
        }
        List<String> types = Throwables.getCausalChain(cause).stream()
                .map(link -> link.getClass().getName())
                .toList();
        return cause instanceof Failure
                ? Map.of(
                        Tokens.STATUS_ATTRIBUTE_EXCEPTIONS,
                        types,
                        Tokens.STATUS_ATTRIBUTE_FAIL_STEP_MESSAGE,
                        messageOf(cause))
                : Map.of(Tokens.STATUS_ATTRIBUTE_EXCEPTIONS, types);
    }
}

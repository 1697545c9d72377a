package dev.cardea.cli.session;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.CardeaException;
import dev.cardea.server.gremlin.Commands;
import java.io.IOException;
import java.io.Reader;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;

/** A session on a graph that {@code cardea serve} has open. */
public final class RemoteSession implements Session {
    private static final int BATCH_SIZE = 512;

    private final ServerConnection connection;
    private final String id = UUID.randomUUID().toString();
    private boolean uncommitted;
    private Set<String> variables = Set.of();

    public RemoteSession(String address) {
        connection = new ServerConnection(address);
    }

    @Override
    public void run(String gremlin, Reader reader) throws IOException {
        Results results = new Results(script(gremlin));
        try {
            reader.read(results);
            results.forEachRemaining(result -> {});
        } catch (IOException | RuntimeException | Error failure) {
            try {
                results.cancel();
                rollback();
            } catch (CardeaException lost) {
                failure.addSuppressed(lost);
            }
            throw failure;
        }
        Map<?, ?> status =
                (Map<?, ?>) call(RequestMessage.build(Commands.STATUS)).get(0);
        variables = texts((List<?>) requireNonNull(status.get(Commands.VARIABLES)));
        uncommitted = Objects.equals(status.get(Commands.UNCOMMITTED), true);
    }

    @Override
    public boolean hasUncommittedWrites() {
        return uncommitted;
    }

    @Override
    public void commit() {
        uncommitted = false;
        call(script("g.tx().commit()"));
    }

    @Override
    public void rollback() {
        uncommitted = false;
        call(script("g.tx().rollback()"));
    }

    @Override
    public String describeSchema() {
        return describeSchema(false);
    }

    public String describeSchema(boolean asJson) {
        return call(script("g.call('cardea.schema').with('format', '" + (asJson ? "json" : "text") + "')"))
                .get(0)
                .toString();
    }

    /** Returns once the new indexes are built. */
    public void applySchema(String json) {
        call(RequestMessage.build(Commands.APPLY_SCHEMA).addArg(Commands.ARGUMENT, json));
    }

    /** Has the server write a backup, in a folder of this name under its folder for backups. */
    public void backUp(String name) {
        call(RequestMessage.build(Commands.BACKUP).addArg(Commands.ARGUMENT, name));
    }

    @Override
    public Set<String> names() {
        return texts(call(RequestMessage.build(Commands.NAMES)));
    }

    @Override
    public Set<String> variables() {
        return variables;
    }

    @Override
    public void close() {
        connection.close();
    }

    private static RequestMessage.Builder script(String gremlin) {
        return RequestMessage.build(Tokens.OPS_EVAL)
                .addArg(Tokens.ARGS_GREMLIN, gremlin)
                .addArg(Tokens.ARGS_LANGUAGE, "gremlin-lang")
                .addArg(Commands.EXPLAIN_AS_TEXT, true)
                .addArg(Tokens.ARGS_BATCH_SIZE, BATCH_SIZE);
    }

    private static Set<String> texts(List<?> values) {
        return values.stream().map(String::valueOf).collect(Collectors.toSet());
    }

    @CanIgnoreReturnValue
    private List<Object> call(RequestMessage.Builder request) {
        return Lists.newArrayList(new Results(request));
    }

    private void send(RequestMessage.Builder request) {
        connection.send(
                request.processor("session").addArg(Tokens.ARGS_SESSION, id).create());
    }

    /** Sends a request, and reads its results as they are wanted. */
    private final class Results implements Iterator<Object> {
        private Iterator<?> batch = Collections.emptyIterator();
        private boolean ended;

        Results(RequestMessage.Builder request) {
            send(request);
        }

        @Override
        public boolean hasNext() {
            while (!batch.hasNext() && !ended) {
                ResponseMessage response = receive();
                if (!response.getStatus().getCode().isSuccess()) {
                    throw new CardeaException(response.getStatus().getMessage());
                }
                if (response.getResult().getData() instanceof List<?> results) {
                    batch = results.iterator();
                }
            }
            return batch.hasNext();
        }

        @Override
        public Object next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            return batch.next();
        }

        void cancel() {
            if (!ended) {
                send(RequestMessage.build(Commands.CANCEL));
            }
            while (!ended) {
                receive();
            }
        }

        @CanIgnoreReturnValue
        private ResponseMessage receive() {
            try {
                ResponseMessage response = connection.receive();
                ended = response.getStatus().getCode().isFinalResponse();
                return response;
            } catch (InterruptedException e) {
                throw new TraversalInterruptedException();
            }
        }
    }
}

package dev.cardea.server.gremlin;

import dev.cardea.config.Settings;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.RelationType;
import dev.cardea.schema.SchemaElement;
import dev.cardea.server.options.ServerOptions;
import dev.cardea.server.run.Refusal;
import dev.cardea.server.run.Request;
import dev.cardea.structure.StandardGraph;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** Operations beyond the protocol's own, which the {@code cardea} command sends to a graph that is served. */
public final class Commands {
    /** Answers with a map: whether the session has {@link #UNCOMMITTED} writes, and the names of its {@link #VARIABLES}. */
    public static final String STATUS = "cardea.status";

    public static final String UNCOMMITTED = "uncommitted";
    public static final String VARIABLES = "variables";

    /** Answers with every label and property key. */
    public static final String NAMES = "cardea.names";

    /** Applies the JSON schema in {@link #ARGUMENT}, and waits for its indexes however long they take. */
    public static final String APPLY_SCHEMA = "cardea.apply-schema";

    /** Writes a backup into the folder that {@link #ARGUMENT} names, under the server's folder for backups. */
    public static final String BACKUP = "cardea.backup";

    /** Ends the request that a session is running. It has no answer of its own. */
    public static final String CANCEL = "cardea.cancel";

    public static final String ARGUMENT = "argument";

    /** An argument of any request: if true, {@code explain()} arrives as its table and not as a map of its parts. */
    public static final String EXPLAIN_AS_TEXT = "cardea.explain-as-text";

    private static final Pattern BACKUP_NAME = Pattern.compile("\\w[\\w.-]{0,199}");

    private final StandardGraph graph;
    private final @Nullable Path backups;

    Commands(StandardGraph graph, Settings settings) {
        this.graph = graph;
        backups = settings.find(ServerOptions.BACKUPS).orElse(null);
    }

    List<?> run(String operation, Arguments arguments, Request request, Map<String, Object> variables) {
        return switch (operation) {
            case STATUS ->
                List.of(Map.of(UNCOMMITTED, graph.hasUncommittedWrites(), VARIABLES, List.copyOf(variables.keySet())));
            case NAMES -> names();
            case BACKUP -> backUp(startLongWork(request, arguments));
            case APPLY_SCHEMA -> apply(startLongWork(request, arguments));
            default ->
                throw new Refusal(
                        ResponseStatusCode.REQUEST_ERROR_MALFORMED_REQUEST,
                        "The server has no operation '" + operation + "'");
        };
    }

    /** Returns the argument. */
    private static String startLongWork(Request request, Arguments arguments) {
        if (!request.caller().mayWrite()) {
            throw Refusal.forbidden("The user " + request.caller().name() + " may only read");
        }
        request.liftTimeout();
        return arguments.get(ARGUMENT, String.class);
    }

    private List<String> names() {
        try (CardeaManagement schema = graph.openManagement()) {
            return Stream.concat(
                            schema.getVertexLabels().stream(), schema.getRelationTypes(RelationType.class).stream())
                    .map(SchemaElement::name)
                    .toList();
        }
    }

    private List<String> backUp(String name) {
        if (backups == null) {
            throw Refusal.forbidden(
                    "The server writes no backups, because " + ServerOptions.BACKUPS.key() + " is not set");
        }
        if (!BACKUP_NAME.matcher(name).matches() || Files.isSymbolicLink(backups.resolve(name))) {
            throw Refusal.invalid("A backup on a server is one new folder under " + ServerOptions.BACKUPS.key()
                    + ", named with letters, digits, '.', '_' and '-'");
        }
        graph.backup(backups.resolve(name));
        return List.of();
    }

    private List<String> apply(String json) {
        try (CardeaManagement schema = graph.openManagement()) {
            schema.applyJson(json);
            schema.commit();
            return List.of();
        }
    }
}

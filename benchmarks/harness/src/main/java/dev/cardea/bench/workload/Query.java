package dev.cardea.bench.workload;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.jspecify.annotations.Nullable;

/** One question, in the forms that the engines take. An engine that finds no form of its own sits the row out. */
public final class Query {
    /** Builds the traversal anew for each operation, as an application would. */
    public interface Gremlin {
        Traversal<?, ?> build(GraphTraversalSource g, Arguments arguments);
    }

    private final Map<Contender, Gremlin> rephrased = new EnumMap<>(Contender.class);
    private @Nullable Gremlin gremlin;
    private @Nullable Function<SearchPredicates, Gremlin> search;
    private @Nullable String script;
    private @Nullable String cypher;
    private @Nullable String sql;
    private @Nullable String language;
    private boolean writes;
    private boolean literals;
    private boolean bare;

    private Query() {}

    public static Query read(Gremlin gremlin) {
        var query = new Query();
        query.gremlin = gremlin;
        return query;
    }

    public static Query write(Gremlin gremlin) {
        Query query = read(gremlin);
        query.writes = true;
        return query;
    }

    /** A synchronous write that the harness makes itself, beside the engine. */
    public static Query bareWrite() {
        var query = new Query();
        query.writes = true;
        query.bare = true;
        return query;
    }

    public static Query search(Function<SearchPredicates, Gremlin> search) {
        var query = new Query();
        query.search = search;
        return query;
    }

    /** Gremlin as text, in which {@code $name} stands for an argument. */
    public static Query script(String script) {
        var query = new Query();
        query.script = script;
        return query;
    }

    /** Has the arguments written into the text, so that the engine meets a new text each time. */
    public Query withLiterals() {
        literals = true;
        return this;
    }

    /** Names the language that a server is to read the script in. */
    public Query inLanguage(String name) {
        language = name;
        return this;
    }

    public Query withCypher(String text) {
        cypher = text;
        return this;
    }

    /** ArcadeDB's SQL, for a question that its Gremlin answers by a scan. */
    public Query withSql(String text) {
        sql = text;
        return this;
    }

    /** Other Gremlin for one peer, where the plain form would miss its indexes or meet a fault. */
    public Query rephrasedFor(Contender peer, Gremlin form) {
        rephrased.put(peer, form);
        return this;
    }

    public Optional<Gremlin> gremlin(Contender contender, Optional<SearchPredicates> predicates) {
        return search == null
                ? Optional.ofNullable(rephrased.getOrDefault(contender, gremlin))
                : predicates.map(search);
    }

    public Optional<String> script() {
        return Optional.ofNullable(script);
    }

    public Optional<String> language() {
        return Optional.ofNullable(language);
    }

    public Optional<String> cypher() {
        return Optional.ofNullable(cypher);
    }

    public Optional<String> sql() {
        return Optional.ofNullable(sql);
    }

    public boolean writes() {
        return writes;
    }

    public boolean isBareWrite() {
        return bare;
    }

    public boolean hasLiterals() {
        return literals;
    }
}

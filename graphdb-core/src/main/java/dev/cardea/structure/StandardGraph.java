package dev.cardea.structure;

import com.google.common.base.Suppliers;
import dev.cardea.CardeaGraph;
import dev.cardea.CardeaTransaction;
import dev.cardea.CheckReport;
import dev.cardea.backup.Backups;
import dev.cardea.check.Checker;
import dev.cardea.config.Settings;
import dev.cardea.engine.Engine;
import dev.cardea.management.SchemaChanges;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schemafile.InitialSchema;
import dev.cardea.schemafile.SchemaFile;
import dev.cardea.settings.GraphSettings;
import dev.cardea.tx.Tx;
import dev.cardea.tx.WriteRules;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.jspecify.annotations.Nullable;

/** An open graph, in which each thread has a transaction of its own. */
@Graph.OptIn(Graph.OptIn.SUITE_STRUCTURE_STANDARD)
@Graph.OptIn(Graph.OptIn.SUITE_PROCESS_EMBEDDED_STANDARD)
public final class StandardGraph extends GraphView implements CardeaGraph {
    static {
        TraversalStrategies.GlobalCache.registerStrategies(StandardGraph.class, Traversals.STRATEGIES);
    }

    private final Configuration configuration;
    private final WriteRules rules;
    private final Engine engine;
    private final Checker checker;
    private final ThreadTransactions transactions;
    private final SchemaChanges schema;
    private final Supplier<ServiceRegistry> services = Suppliers.memoize(GraphServices::registry);

    public StandardGraph(Configuration configuration) {
        this.configuration = configuration;
        Settings settings = GraphSettings.of(configuration);
        rules = new WriteRules(settings);
        Optional<SchemaFile> initialSchema = InitialSchema.of(settings);
        Backups.refuseAsGraph(settings);
        engine = new Engine(settings);
        checker = new Checker(engine);
        transactions = new ThreadTransactions(this, engine, rules);
        schema = new SchemaChanges(engine, rules.undeclaredCardinality());
        initialSchema.ifPresent(this::applyOrClose);
    }

    private void applyOrClose(SchemaFile file) {
        try (CardeaManagement management = schema.open()) {
            file.applyTo(management);
            management.commit();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public Engine engine() {
        return engine;
    }

    ServiceRegistry services() {
        return services.get();
    }

    /** Puts the calling thread's transactions under a supervisor, or with null frees them. */
    public void supervise(@Nullable Supervisor supervisor) {
        transactions.supervise(supervisor);
    }

    /** Whether the calling thread has written something that it has not committed. */
    public boolean hasUncommittedWrites() {
        return transactions.hasWrites();
    }

    WriteRules rules() {
        return rules;
    }

    @Override
    public StandardGraph root() {
        return this;
    }

    @Override
    public Tx currentTx() {
        return transactions.current();
    }

    @Override
    public Transaction tx() {
        return transactions;
    }

    @Override
    public CardeaManagement openManagement() {
        return schema.open();
    }

    @Override
    public CardeaTransaction newTransaction() {
        return new TransactionGraph(this, new Tx(engine, rules, false));
    }

    @Override
    public CardeaTransaction newReadOnlyTransaction() {
        return new TransactionGraph(this, new Tx(engine, rules, true));
    }

    @Override
    public <R> R transact(Function<GraphTraversalSource, R> work) {
        return Retries.onConflict(() -> transactions.inOwnTransaction(() -> work.apply(traversal())));
    }

    @Override
    public Configuration configuration() {
        return configuration;
    }

    @Override
    public void backup(Path folder) {
        Backups.write(engine, folder);
    }

    @Override
    public CheckReport check() {
        return checker.check();
    }

    @Override
    public CheckReport repair() {
        return checker.repair();
    }

    @Override
    public boolean isOpen() {
        return engine.isOpen();
    }

    @Override
    public void close() {
        try {
            transactions.close();
        } finally {
            engine.close();
        }
    }
}

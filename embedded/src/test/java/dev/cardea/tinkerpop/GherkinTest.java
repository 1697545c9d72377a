package dev.cardea.tinkerpop;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cucumber.core.backend.Lookup;
import io.cucumber.core.feature.FeatureWithLines;
import io.cucumber.core.feature.GluePath;
import io.cucumber.core.options.RuntimeOptions;
import io.cucumber.core.options.RuntimeOptionsBuilder;
import io.cucumber.core.runtime.Runtime;
import io.cucumber.java.JavaBackendProviderService;
import io.cucumber.plugin.ConcurrentEventListener;
import io.cucumber.plugin.event.EventPublisher;
import io.cucumber.plugin.event.PickleStepTestStep;
import io.cucumber.plugin.event.Result;
import io.cucumber.plugin.event.TestCase;
import io.cucumber.plugin.event.TestCaseFinished;
import io.cucumber.plugin.event.TestCaseStarted;
import io.cucumber.plugin.event.TestStepFinished;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.features.StepDefinition;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.opentest4j.TestAbortedException;

/** TinkerPop's Gherkin suite, which defines what each step means, twice over. */
class GherkinTest {
    private static final List<String> LEFT_OUT = List.of(
            "@GraphComputerOnly", "@AllowNullPropertyValues", "@InsertionOrderingRequired", "@TinkerServiceRegistry");

    @TestFactory
    Stream<DynamicTest> withLiterals() throws IOException {
        return run(SampleWorld.Pass.LITERAL).report("Gherkin, literal");
    }

    @TestFactory
    Stream<DynamicTest> withVariables() throws IOException {
        return run(SampleWorld.Pass.VARIABLES).report("Gherkin, variables");
    }

    private static Outcomes run(SampleWorld.Pass pass) throws IOException {
        RuntimeOptions options = new RuntimeOptionsBuilder()
                .addFeature(FeatureWithLines.parse("classpath:/org/apache/tinkerpop/gremlin/test/features"))
                .addGlue(GluePath.parse(StepDefinition.class.getPackageName()))
                .addNameFilter(Outcomes.ONLY)
                .build();
        // The steps print a stack trace for each error that a scenario expects.
        PrintStream err = System.err;
        System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        try (SampleWorld world = new SampleWorld(pass)) {
            Scenarios scenarios = new Scenarios(world);
            Runtime.builder()
                    .withRuntimeOptions(options)
                    .withBackendSupplier(() -> List.of(new JavaBackendProviderService()
                            .create(scenarios, glue -> true, GherkinTest.class::getClassLoader)))
                    .withAdditionalPlugins(scenarios)
                    .build()
                    .run();
            return scenarios.outcomes;
        } finally {
            System.setErr(err);
        }
    }

    /** Gives each scenario fresh step definitions, unless it is left out, and records how it ends. */
    private static final class Scenarios implements Lookup, ConcurrentEventListener {
        final Outcomes outcomes = new Outcomes();
        private final SampleWorld world;
        private StepDefinition steps;
        private Optional<String> excludingTag;

        Scenarios(SampleWorld world) {
            this.world = world;
        }

        @Override
        public <S> S getInstance(Class<S> type) {
            if (excludingTag.isPresent()) {
                throw new TestAbortedException(excludingTag.get());
            }
            return type.cast(steps);
        }

        @Override
        public void setEventPublisher(EventPublisher events) {
            events.registerHandlerFor(TestCaseStarted.class, event -> {
                steps = new StepDefinition(world);
                excludingTag = LEFT_OUT.stream()
                        .filter(event.getTestCase().getTags()::contains)
                        .findFirst();
            });
            events.registerHandlerFor(TestStepFinished.class, event -> {
                if (event.getTestStep() instanceof PickleStepTestStep) {
                    world.afterEachStep();
                }
            });
            events.registerHandlerFor(TestCaseFinished.class, event -> record(event.getTestCase(), event.getResult()));
        }

        private void record(TestCase scenario, Result result) {
            switch (result.getStatus()) {
                case PASSED -> outcomes.passed(scenario.getName());
                case SKIPPED ->
                    outcomes.leftOut(
                            scenario.getName(),
                            excludingTag.orElseGet(
                                    () -> Outcomes.causeIn(result.getError().getMessage())));
                default -> outcomes.failed(scenario.getName(), result.getError());
            }
        }
    }
}

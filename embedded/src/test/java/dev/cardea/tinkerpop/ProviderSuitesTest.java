package dev.cardea.tinkerpop;

import com.google.common.collect.ImmutableMap;
import dev.cardea.structure.StandardGraph;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.GraphProviderClass;
import org.apache.tinkerpop.gremlin.process.ProcessEmbeddedStandardSuite;
import org.apache.tinkerpop.gremlin.structure.StructureStandardSuite;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** TinkerPop's two JUnit suites for providers. */
class ProviderSuitesTest {
    /** Tests by name, and the manual's name for why they are not run. {@link FilesTest} has our versions of them. */
    private static final ImmutableMap<Pattern, String> OPT_OUTS = ImmutableMap.of(
            Pattern.compile(
                            "IoGraphTest\\.should(ReadWrite|Migrate)(Classic|Modern|Crew)\\w*\\[gryo-v3]|IoTest\\$GraphSONV3Test\\.shouldWriteNormalizedGraphSON"),
                    "Integer ids",
            Pattern.compile("IoTest\\$GraphMLTest\\.shouldProperlyEncodeWithGraphML"),
                    "shouldProperlyEncodeWithGraphML");

    @RunWith(StructureStandardSuite.class)
    @GraphProviderClass(provider = CardeaProvider.class, graph = StandardGraph.class)
    public static class Structure {}

    @RunWith(ProcessEmbeddedStandardSuite.class)
    @GraphProviderClass(provider = CardeaProvider.class, graph = StandardGraph.class)
    public static class Embedded {}

    @TestFactory
    Stream<DynamicTest> structure() {
        return run(Structure.class).report("Structure");
    }

    @TestFactory
    Stream<DynamicTest> process() {
        return run(Embedded.class).report("Process");
    }

    private static Outcomes run(Class<?> suite) {
        Recorder recorder = new Recorder();
        JUnitCore junit = new JUnitCore();
        junit.addListener(recorder);

        Request all = Request.runner(Request.aClass(suite).getRunner());
        recordOptOuts(all.getRunner().getDescription(), recorder.outcomes);
        junit.run(all.filterWith(new Filter() {
            @Override
            public boolean shouldRun(Description test) {
                return test.isSuite()
                        ? test.getChildren().stream().anyMatch(this::shouldRun)
                        : optOut(test).isEmpty()
                                && Outcomes.ONLY.matcher(name(test)).find();
            }

            @Override
            public String describe() {
                return "all but the opt-outs";
            }
        }));
        return recorder.outcomes;
    }

    private static void recordOptOuts(Description tests, Outcomes outcomes) {
        tests.getChildren().forEach(child -> recordOptOuts(child, outcomes));
        optOut(tests).ifPresent(cause -> outcomes.leftOut(name(tests), cause));
    }

    private static Optional<String> optOut(Description test) {
        return OPT_OUTS.keySet().stream()
                .filter(names -> names.matcher(name(test)).matches())
                .map(OPT_OUTS::get)
                .findFirst();
    }

    private static String name(Description test) {
        return test.getClassName().substring(test.getClassName().lastIndexOf('.') + 1) + "." + test.getMethodName();
    }

    private static final class Recorder extends RunListener {
        final Outcomes outcomes = new Outcomes();

        private final Set<Description> recorded = new HashSet<>();

        @Override
        public void testFailure(Failure failure) {
            recorded.add(failure.getDescription());
            outcomes.failed(name(failure.getDescription()), failure.getException());
        }

        @Override
        public void testAssumptionFailure(Failure failure) {
            recorded.add(failure.getDescription());

            String name = name(failure.getDescription());
            outcomes.leftOut(name, Outcomes.causeIn(name + ": " + failure.getMessage()));
        }

        @Override
        public void testIgnored(Description test) {
            outcomes.leftOut(name(test), "@Ignore");
        }

        @Override
        public void testFinished(Description test) {

            if (!recorded.remove(test)) {
                outcomes.passed(name(test));
            }
        }
    }
}

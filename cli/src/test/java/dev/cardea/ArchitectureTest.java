package dev.cardea;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** This module sees all the others, so it is where their shape is checked. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/shaded/")
                    && !location.contains("/test-classes/")
                    && !location.contains("-tests.jar"))
            .importPackages("dev.cardea");

    @Test
    void packagesDependOneWay() {
        assertThat(PRODUCT.stream().map(JavaClass::getPackageName))
                .contains(
                        "dev.cardea",
                        "dev.cardea.engine",
                        "dev.cardea.optimizer.flow",
                        "dev.cardea.berkeley",
                        "dev.cardea.elasticsearch",
                        "dev.cardea.cli");

        // Only the factory may know the engine behind the public interfaces.
        slices().matching("dev.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(belongToAnyOf(CardeaFactory.class), alwaysTrue())
                .check(PRODUCT);
    }

    @ParameterizedTest
    @CsvSource({
        "com.sleepycat.., dev.cardea.berkeley..",
        "org.apache.lucene.., dev.cardea.lucene..",
        "dev.cardea.berkeley.., dev.cardea.berkeley..",
        "dev.cardea.lucene.., dev.cardea.lucene..",
        "dev.cardea.elasticsearch.., dev.cardea.elasticsearch.."
    })
    void aBackendAndItsLibraryAreKnownOnlyInside(String hidden, String home) {
        noClasses()
                .that()
                .resideOutsideOfPackage(home)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(hidden)
                .check(PRODUCT);
    }
}

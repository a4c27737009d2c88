package org.incrementaljdbc;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/shaded/"))
            .importPackages("org.incrementaljdbc");

    /** Each may use only those before it. */
    private static final List<String> LAYERS = List.of(
            "error",
            "syntax",
            "query",
            "dialect",
            "plan",
            "progress",
            "session",
            "engine",
            "state",
            "pipeline",
            "report",
            "run",
            "refresh",
            "transfer",
            "imports",
            "statement",
            "lag",
            "proxy");

    @Test
    void dependenciesPointOneWay() {
        for (int i = 0; i < LAYERS.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(i, i + 1))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(i + 1, LAYERS.size()))
                    .check(MAIN);
        }
        slices().matching("org.incrementaljdbc.(**)").should().beFreeOfCycles().check(MAIN);
    }

    @Test
    void theRewriterKnowsNoJdbc() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(0, LAYERS.indexOf("session")))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.sql..")
                .check(MAIN);
    }

    @Test
    void onlyTheListOfEnginesNamesOne() {
        String[] ofOneEngine = {
            "org.incrementaljdbc.dialect.*", "org.incrementaljdbc.engine.*", "org.incrementaljdbc.imports.*"
        };
        noClasses()
                .that()
                .resideOutsideOfPackages(ofOneEngine)
                .and()
                .doNotHaveSimpleName("Engines")
                .and()
                .doNotHaveSimpleName("Connectors")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ofOneEngine)
                .check(MAIN);
    }

    @Test
    void onlyTheQueryPackageUsesJSqlParser() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.incrementaljdbc.query")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..jsqlparser..")
                .check(MAIN);
    }

    private static String[] packages(int from, int to) {
        return LAYERS.subList(from, to).stream()
                .map(layer -> "org.incrementaljdbc." + layer + "..")
                .toArray(String[]::new);
    }
}

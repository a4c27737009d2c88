package org.incrementaljdbc.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.incrementaljdbc.workload.LocalDatabase;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class BenchTest {
    private final StringWriter output = new StringWriter();

    @ParameterizedTest
    @EnumSource
    void everyWayOfEveryScenarioGivesTheRightTable(LocalDatabase database) {
        int status = small(
                database,
                "goals",
                "overhead",
                "cliffs",
                "reports",
                "scale",
                "wear",
                "writes",
                "strategies",
                "trackers",
                "prepared",
                "shapes",
                "inputs");

        assertThat(status).as(output::toString).isZero();
        assertThat(output.toString())
                .contains(
                        "| keyed ", "| ten-times ", "| endurance ", "| append ", "| pipeline ", "| window ", "| wide ");
    }

    @Test
    void aPageKeepsItsProseAndHoldsEachSuiteOnce(@TempDir Path directory) throws IOException {
        Path page = Files.writeString(directory.resolve("page.md"), "Before\n");
        Path chart = directory.resolve("chart.svg");
        small(LocalDatabase.DUCKDB, "--update=" + page, "unchanged", "tiny");
        Files.writeString(page, Files.readString(page) + "After\n");

        small(LocalDatabase.DUCKDB, "--update=" + page, "--chart=" + chart, "compared");

        assertThat(Files.readString(page))
                .containsSubsequence("Before", "(chart.svg)", "| compared ", "| tiny ", "After")
                .doesNotContain("unchanged");
        assertThat(Files.readString(chart)).startsWith("<svg").contains(">compared<", ">dbt default<");
    }

    @Test
    void publishedQueriesEndWithTheirGeometricMean() {
        assertThat(small(LocalDatabase.POSTGRESQL, "q3", "q15"))
                .as(output::toString)
                .isZero();
        assertThat(output.toString()).containsSubsequence("| q3 ", "| q15 ", "| geometric mean ", "of 2; 0 failed");
    }

    @Test
    void anUnknownScenarioIsRefusedWithTheKnownOnes() {
        assertThat(small(LocalDatabase.DUCKDB, "keyd")).isEqualTo(2);
        assertThat(output.toString()).contains("nothing is named keyd on DuckDB", "orders: keyed sum join");
    }

    private int small(LocalDatabase database, String... more) {
        Stream<String> size = Stream.of("--rows=1000", "--changed=2", "--rounds=1", "--warm-ups=0", "--refreshes=16");
        PrintWriter writer = new PrintWriter(output, true);
        return Bench.commandLine()
                .setOut(writer)
                .setErr(writer)
                .execute(Stream.of(Stream.of("--url", database.url()), size, Stream.of(more))
                        .flatMap(part -> part)
                        .toArray(String[]::new));
    }
}

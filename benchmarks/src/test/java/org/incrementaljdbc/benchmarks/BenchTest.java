package org.incrementaljdbc.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.incrementaljdbc.workload.LocalDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import picocli.CommandLine;

class BenchTest {
    private static final List<String> SCENARIOS = List.of(
            "keyed",
            "no-lookback",
            "no-options",
            "unchanged",
            "sum-by-customer",
            "sum-by-day",
            "join",
            "first-build",
            "first-build-sum",
            "delete+insert",
            "insert_overwrite",
            "microbatch",
            "append");

    private final StringWriter output = new StringWriter();

    @ParameterizedTest
    @EnumSource
    void everyWayOfEveryScenarioGivesTheRightTable(LocalDatabase database) {
        List<String> arguments = List.of(
                "--url", database.url(), "--rows=3000", "--changed=2", "--rounds=1", "--warm-ups=1", "--prepared");

        assertThat(bench(arguments.toArray(String[]::new))).as(output::toString).isZero();
        assertThat(SCENARIOS).allSatisfy(name -> assertThat(output.toString()).contains("| " + name + " "));
    }

    @Test
    void anUnknownScenarioIsRefusedWithTheKnownOnes() {
        assertThat(bench("--url", LocalDatabase.DUCKDB.url(), "keyd")).isEqualTo(2);
        assertThat(output.toString()).contains("no scenario is named keyd; there are keyed, ");
    }

    private int bench(String... arguments) {
        PrintWriter writer = new PrintWriter(output, true);
        return new CommandLine(new Bench()).setOut(writer).setErr(writer).execute(arguments);
    }
}

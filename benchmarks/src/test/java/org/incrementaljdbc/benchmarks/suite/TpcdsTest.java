package org.incrementaljdbc.benchmarks.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Map;
import org.incrementaljdbc.workload.LocalDatabase;
import org.incrementaljdbc.workload.Sandbox;
import org.incrementaljdbc.workload.TpcdsQueries;
import org.incrementaljdbc.workload.TpcdsSources;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class TpcdsTest {
    private static final double SCALE = 0.002;
    private static final int LEAST_INCREMENTAL = 95;

    @ParameterizedTest
    @EnumSource
    void everyQueryEqualsItsSelectAfterEveryRound(LocalDatabase database) throws SQLException {
        try (Sandbox sandbox = Sandbox.open(database.url())) {
            TpcdsSources sources = new TpcdsSources(sandbox);
            sources.load(SCALE);
            QueryTables tables = new QueryTables(sandbox, TpcdsQueries.all());
            tables.create();

            assertThat(sources.changeFacts(0.05)).isPositive();
            sources.changeDimensions(0.01);
            Map<String, String> whole = tables.refreshAndCheck();

            // A query in two parts is incremental only if both are.
            long incremental = TpcdsQueries.COUNT
                    - whole.keySet().stream()
                            .map(name -> name.replaceFirst("[ab]$", ""))
                            .distinct()
                            .count();
            System.out.printf(
                    "%s: %d of %d TPC-DS queries are incremental%n", database, incremental, TpcdsQueries.COUNT);
            assertThat(incremental).as("incremental, beside %s", whole).isGreaterThanOrEqualTo(LEAST_INCREMENTAL);

            sources.changeFacts(0.02);
            tables.refreshAndCheck();
        }
    }
}

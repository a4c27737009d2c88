package org.incrementaljdbc.benchmarks.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.incrementaljdbc.workload.Change;
import org.incrementaljdbc.workload.LocalDatabase;
import org.incrementaljdbc.workload.Sandbox;
import org.incrementaljdbc.workload.Sources;
import org.incrementaljdbc.workload.Table;
import org.incrementaljdbc.workload.TpchQueries;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class TpchTest {

    @ParameterizedTest
    @EnumSource
    void everyQueryEqualsItsSelectAfterEveryRound(LocalDatabase database) throws SQLException {
        try (Sandbox sandbox = Sandbox.open(database.url())) {
            Sources sources = new Sources(sandbox);
            sources.load(TpchQueries.FEWEST_ORDERS, Table.values());
            TpchQueries.createView(sandbox);
            QueryTables tables = new QueryTables(sandbox, TpchQueries.all());
            tables.create();

            sources.apply(TpchQueries.change(0.02));
            assertThat(tables.refreshAndCheck()).as("queries recomputed whole").isEmpty();

            sources.apply(TpchQueries.change(0.1));
            sources.apply(Change.everyKind(0.6, Table.NATION, Table.REGION));
            tables.refreshAndCheck();
        }
    }
}

package org.incrementaljdbc.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import org.incrementaljdbc.benchmarks.Incremental.Timed;
import org.incrementaljdbc.workload.Change;
import org.incrementaljdbc.workload.LocalDatabase;
import org.incrementaljdbc.workload.Sandbox;
import org.incrementaljdbc.workload.Sources;
import org.incrementaljdbc.workload.Table;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RaceTest {
    private static final String SELECT = "SELECT o_orderkey, o_totalprice FROM orders";

    @ParameterizedTest
    @EnumSource
    void aWrongTableOrARefusedStatementFailsItsScenarioAlone(LocalDatabase database) throws SQLException {
        Way missesUpdates = Dbt.byDefault(
                () -> SELECT + " WHERE o_orderkey > (SELECT max(o_orderkey) FROM {{ this }})", Dbt.APPEND);
        try (Sandbox sandbox = Sandbox.open(database.url())) {
            Sources sources = new Sources(sandbox);
            sources.load(1000, Table.ORDERS);

            List<Result> results = new Race(sandbox, sources, 0, 1)
                    .run(List.of(
                            scenario("wrong", "", missesUpdates),
                            scenario("refused", "WITH (colour = 'red')", Rebuild.PLAIN),
                            scenario("right", "", Rebuild.PLAIN)));

            assertThat(((Result.Failed) results.get(0)).cause()).startsWith("dbt default: its table differs");
            assertThat(((Result.Failed) results.get(1)).cause())
                    .startsWith("the driver: ")
                    .contains("colour");
            assertThat(((Result.Measured) results.get(2)).report().number("rows_updated"))
                    .isPositive();
        }
    }

    private static Scenario scenario(String name, String clauses, Way baseline) {
        Change change = Change.insertsAndUpdates(0.02, Table.ORDERS);
        return new Scenario(name, SELECT, change, new Incremental(clauses, Timed.REFRESH), List.of(baseline));
    }
}

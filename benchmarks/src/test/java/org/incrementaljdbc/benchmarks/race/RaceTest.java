package org.incrementaljdbc.benchmarks.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.incrementaljdbc.benchmarks.way.Client;
import org.incrementaljdbc.benchmarks.way.Dbt;
import org.incrementaljdbc.benchmarks.way.Incremental;
import org.incrementaljdbc.benchmarks.way.Rebuild;
import org.incrementaljdbc.benchmarks.way.Way;
import org.incrementaljdbc.workload.Change;
import org.incrementaljdbc.workload.LocalDatabase;
import org.incrementaljdbc.workload.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RaceTest {
    private static final String SELECT = "SELECT o_orderkey, o_totalprice FROM orders";

    @ParameterizedTest
    @EnumSource
    void aWrongTableOrARefusedStatementFailsItsScenarioAlone(LocalDatabase database) throws SQLException {
        Way missesUpdates =
                Dbt.byDefault(SELECT + " WHERE o_orderkey > (SELECT max(o_orderkey) FROM {{ this }})", Dbt.APPEND);
        try (Track track = new Track(database.url(), new Rounds(1, 1))) {
            Result wrong = track.run(race("", missesUpdates));
            Result refused = track.run(race("WITH (colour = 'red')", Rebuild.PLAIN));
            Result right = track.run(race("", Rebuild.PLAIN));

            assertThat(((Result.Failed) wrong).cause()).startsWith("dbt default: its table differs");
            assertThat(((Result.Failed) refused).cause())
                    .startsWith("the driver: ")
                    .contains("colour");
            assertThat(((Result.Measured) right).outcome().written()).isBetween(15L, 25L);
        }
    }

    @Test
    void eachStatementOfABaselineAndItsCommitAreOneRoundTrip() throws SQLException {
        try (Track track = new Track(LocalDatabase.POSTGRESQL.url(), new Rounds(0, 1))) {
            Result.Measured result = race("", Dbt.byDefault(SELECT, Dbt.deleteInsert("o_orderkey")))
                    .beside(Rebuild.PLAIN)
                    .run(track);

            assertThat(result.baselines())
                    .map(baseline -> baseline.cost().trips())
                    .containsExactly(5L, 1L);
        }
    }

    @Test
    void idleTablesShareTheirRoundTrips() throws SQLException {
        try (Track track = new Track(LocalDatabase.POSTGRESQL.url(), new Rounds(3, 1))) {
            assertThat(new IdlePipeline("idle", 20, Goal.NONE).run(track).cost().trips())
                    .isLessThan(10);
        }
    }

    private static Race race(String clauses, Way baseline) {
        Change change = Change.insertsAndUpdates(0.02, Table.ORDERS);
        return new Race("t", Dataset.of(1000), SELECT, change, Incremental.with(clauses, Client.STATEMENT))
                .beside(baseline);
    }
}

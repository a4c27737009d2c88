package org.incrementaljdbc.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.sql.BatchUpdateException;
import java.sql.SQLException;
import org.incrementaljdbc.testing.EngineTest;

class BatchTest extends OrdersTestBase {

    @EngineTest
    void entriesRunInOrder() throws SQLException {
        add("DELETE FROM s WHERE id = 3", REFRESH, "INSERT INTO s VALUES (4, 40)", "UPDATE s SET n = 0", REFRESH);

        assertThat(statement.executeBatch()).containsExactly(1, 1, 1, 3, 3);
        assertThat(statement.executeBatch()).isEmpty();
        assertExact();
    }

    @EngineTest
    void aLargeBatchMayStartWithOurs() throws SQLException {
        add(REFRESH, "DELETE FROM s");

        assertThat(statement.executeLargeBatch()).containsExactly(2, 3);
    }

    @EngineTest
    void clearBatchDropsOursAndOthers() throws SQLException {
        add("DELETE FROM s", REFRESH);
        statement.clearBatch();
        add("UPDATE s SET n = 0");

        assertThat(statement.executeBatch()).containsExactly(3);
        assertTable("1,10");
    }

    @EngineTest
    void aFailureTellsHowFarTheBatchGot() throws SQLException {
        add("DELETE FROM s WHERE id = 3", REFRESH, "REFRESH INCREMENTAL TABLE missing", "DELETE FROM s");

        BatchUpdateException failure = catchThrowableOfType(BatchUpdateException.class, statement::executeBatch);

        assertThat(failure.getUpdateCounts()).containsExactly(1, 1);
        assertThat(failure.getMessage()).contains("missing");
        assertThat(failure.getSQLState()).startsWith("42");
        assertThat(statement.executeBatch()).isEmpty();
        assertTable("1,10", "2,20");
        assertExact();
    }

    @EngineTest
    void theCountsOfAFailureAfterOursStartWithOurs() throws SQLException {
        add(REFRESH, "INSERT INTO s VALUES (1, 0)");

        BatchUpdateException failure = catchThrowableOfType(BatchUpdateException.class, statement::executeBatch);

        assertThat(failure.getUpdateCounts()).startsWith(2);
        assertThat(failure.getMessage()).containsPattern("(?i)duplicate|key violation");
    }

    @EngineTest
    void theStatementKeepsItsTimeout() throws SQLException {
        statement.setQueryTimeout(100);
        add("DELETE FROM s", REFRESH);

        statement.executeBatch();

        assertThat(statement.getQueryTimeout()).isEqualTo(100);
    }

    private void add(String... entries) throws SQLException {
        for (String sql : entries) {
            statement.addBatch(sql);
        }
    }
}

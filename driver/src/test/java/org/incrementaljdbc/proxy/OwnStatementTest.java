package org.incrementaljdbc.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.incrementaljdbc.testing.EngineTest;

/** A single statement of ours, through each method that can execute one. */
class OwnStatementTest extends OrdersTestBase {

    private static final String[] KEY_NAMES = {"id"};
    private static final int[] KEY_INDEXES = {1};

    private interface Update {
        long send() throws SQLException;
    }

    @EngineTest
    void executeQueryGivesTheReport() throws SQLException {
        ResultSet report = statement.executeQuery(REFRESH);

        assertThat(report.next()).isTrue();
        assertThat(report.getLong("rows_inserted")).isEqualTo(2);
        assertThat(report.getStatement()).isSameAs(statement);
        assertThat(statement.getResultSet()).isSameAs(report);
        assertThat(report.next()).isFalse();
    }

    @EngineTest
    void executeGivesOneResultAndThenTheEnd() throws SQLException {
        assertThat(drain(statement, statement.execute(REFRESH))).containsExactly("rows [t]");
        assertThat(drain(statement, statement.execute("CREATE INCREMENTAL TABLE u AS SELECT id FROM s")))
                .containsExactly("count 3");

        assertThat(statement.getMoreResults()).isFalse();
        assertThat(statement.getLargeUpdateCount()).isEqualTo(-1);
        assertThat(statement.getResultSet()).isNull();
    }

    @EngineTest
    void everyUpdateOverloadGivesTheCount() throws SQLException {
        db.refresh("t");
        List<Update> overloads = List.of(
                () -> statement.executeUpdate(REFRESH),
                () -> statement.executeUpdate(REFRESH, Statement.RETURN_GENERATED_KEYS),
                () -> statement.executeUpdate(REFRESH, KEY_INDEXES),
                () -> statement.executeUpdate(REFRESH, KEY_NAMES),
                () -> statement.executeLargeUpdate(REFRESH),
                () -> statement.executeLargeUpdate(REFRESH, Statement.RETURN_GENERATED_KEYS),
                () -> statement.executeLargeUpdate(REFRESH, KEY_INDEXES),
                () -> statement.executeLargeUpdate(REFRESH, KEY_NAMES),
                () -> connection.prepareStatement(REFRESH).executeLargeUpdate(),
                () -> connection
                        .prepareStatement(REFRESH, Statement.RETURN_GENERATED_KEYS)
                        .executeUpdate(),
                () -> connection.prepareStatement(REFRESH, KEY_INDEXES).executeUpdate(),
                () -> connection.prepareStatement(REFRESH, KEY_NAMES).executeUpdate(),
                () -> connection.prepareCall(REFRESH).executeUpdate());
        for (Update overload : overloads) {
            db.run("UPDATE s SET n = n + 1 WHERE id = 1");
            assertThat(overload.send()).isEqualTo(1);
        }
        assertThat(statement.getUpdateCount()).isEqualTo(1);
        assertThat(statement.getGeneratedKeys().next()).isFalse();
    }

    @EngineTest
    void everyExecuteOverloadGivesTheReport() throws SQLException {
        assertThat(statement.execute(REFRESH, Statement.RETURN_GENERATED_KEYS)).isTrue();
        assertThat(statement.execute(REFRESH, KEY_INDEXES)).isTrue();
        assertThat(statement.execute(REFRESH, KEY_NAMES)).isTrue();
        assertExact();
    }

    @EngineTest
    void aStatementGoesBackAndForthBetweenOursAndOthers() throws SQLException {
        ResultSet before = statement.executeQuery("SELECT id FROM s");
        ResultSet report = statement.executeQuery(REFRESH);
        assertThat(before.isClosed()).isTrue();

        assertThat(statement.execute("DELETE FROM s")).isFalse();

        assertThat(report.isClosed()).isTrue();
        assertThat(statement.getUpdateCount()).isEqualTo(3);
    }

    @EngineTest
    void aStatementIsUsableAfterARefusal() throws SQLException {
        assertThatThrownBy(() -> statement.execute("REFRESH INCREMENTAL TABLE missing"))
                .hasMessageContaining("missing");

        assertThat(statement.getUpdateCount()).isEqualTo(-1);
        assertThat(statement.executeUpdate(REFRESH)).isEqualTo(2);
    }

    @EngineTest
    void aClosedStatementRunsNothing() throws SQLException {
        ResultSet report = statement.executeQuery("VERIFY INCREMENTAL TABLE t");

        statement.close();

        assertThat(report.isClosed()).isTrue();
        assertThatThrownBy(() -> statement.execute(REFRESH)).hasMessageContaining("closed");
        assertTable("1,10");
    }

    @EngineTest
    void closeOnCompletionFollowsTheReport() throws SQLException {
        statement.closeOnCompletion();

        statement.executeQuery(REFRESH).close();

        assertThat(statement.isClosed()).isTrue();
    }

    @EngineTest
    void theRowLimitDoesNotReachTheRefresh() throws SQLException {
        statement.setMaxRows(1);

        assertThat(statement.executeUpdate(REFRESH)).isEqualTo(2);
        assertThat(statement.executeUpdate("CREATE INCREMENTAL TABLE u AS SELECT id, n FROM s"))
                .isEqualTo(3);

        assertExact();
        db.assertHolds("u", "SELECT id, n FROM s");
    }

    @EngineTest
    void warningsLastUntilTheNextExecution() throws SQLException {
        statement.execute("CREATE INCREMENTAL TABLE u AS {{ config(tags='nightly') }} SELECT id FROM s");
        assertThat(statement.getWarnings().getMessage()).contains("tags");

        statement.execute("SELECT 1");
        assertThat((Throwable) statement.getWarnings()).isNull();
    }

    @EngineTest
    void aSyntaxErrorIsPlacedInTheWholeScript() {
        db.refuses("SELECT 1;\r\n\r\nREFRESH INCREMENTAL TABLE t FULLY", "line 3", "column 29");
    }
}

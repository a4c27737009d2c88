package org.incrementaljdbc.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.incrementaljdbc.testing.EngineTest;

class MultiStatementTest extends OrdersTestBase {

    private static final String SCRIPT =
            "\uFEFF-- nightly\r\nINSERT INTO s VALUES (4, 40);\r\n\r\n" + REFRESH + ";\r\nSELECT count(*) FROM t;\r\n";

    @EngineTest
    void executeGivesEachResultInOrder() throws SQLException {
        assertThat(drain(statement, statement.execute(SCRIPT))).containsExactly("count 1", "rows [t]", "rows [4]");
    }

    @EngineTest
    void executeUpdateAddsTheCounts() throws SQLException {
        assertThat(statement.executeUpdate(SCRIPT)).isEqualTo(1 + 3);
    }

    @EngineTest
    void executeQueryGivesTheLastRows() throws SQLException {
        ResultSet rows = statement.executeQuery(SCRIPT);

        assertThat(rows.getStatement()).isSameAs(statement);
        assertThat(firstCells(rows)).containsExactly("4");
    }

    @EngineTest
    void executeQueryGivesOneReportForSeveralTables() throws SQLException {
        ResultSet report = statement.executeQuery(REFRESH + "; CREATE INCREMENTAL TABLE u AS SELECT id FROM t");

        assertThat(firstCells(report)).containsExactly("t", "u");
    }

    @EngineTest
    void earlierRowsCanBeKeptOpen() throws SQLException {
        statement.execute(REFRESH + "; SELECT 7; " + REFRESH);
        ResultSet report = statement.getResultSet();

        statement.getMoreResults(Statement.KEEP_CURRENT_RESULT);
        ResultSet seven = statement.getResultSet();
        assertThat(firstCells(report)).containsExactly("t");
        assertThat(firstCells(seven)).containsExactly("7");

        assertThat(statement.getMoreResults(Statement.CLOSE_ALL_RESULTS)).isTrue();
        assertThat(report.isClosed()).isTrue();
        assertThat(seven.isClosed()).isTrue();
    }

    @EngineTest
    void aFailureStopsTheScript() {
        db.fails("INSERT INTO s VALUES (1, 0); " + REFRESH, "duplicate|key violation");
        assertTable("1,10");

        db.fails("REFRESH INCREMENTAL TABLE missing; DELETE FROM s", "missing");
        assertThat(db.value("SELECT count(*) FROM s")).isEqualTo("3");
    }

    @EngineTest
    void aScriptBelongsToTheCallersTransaction() {
        db.begin();
        db.run(SCRIPT);
        db.rollback();

        assertTable("1,10");
    }

    @EngineTest
    void aTransactionBegunInSqlIsTheCallersToo() {
        db.run("BEGIN; DELETE FROM s; " + REFRESH + "; ROLLBACK");

        assertThat(db.value("SELECT count(*) FROM s")).isEqualTo("3");
        assertTable("1,10");
    }
}

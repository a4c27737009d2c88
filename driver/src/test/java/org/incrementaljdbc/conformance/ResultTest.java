package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.incrementaljdbc.testing.Refreshed;
import org.junit.jupiter.api.BeforeEach;

/** What each way of executing a statement returns. */
class ResultTest extends EngineTestBase {
    private static final String REFRESH = "REFRESH INCREMENTAL TABLE t";

    @BeforeEach
    void createTableWithSixChangesWaiting() {
        table("s", "id int PRIMARY KEY, n int, ts timestamp");
        insert("s", "1, 0, :day1", "2, 0, :day1", "3, 0, :day1", "4, 0, :day1", "5, 0, :day1");
        create("WITH (watermark = ts, deletes = 'apply', unique_key = id)", "SELECT id, n FROM s");
        db.run("DELETE FROM s WHERE id = 1", "UPDATE s SET n = 1, ts = :day2 WHERE id < 4");
        insert("s", "6, 0, :day2", "7, 0, :day2", "8, 0, :day9");
    }

    @EngineTest
    @Essential
    void theReportHasItsColumnsInOrder() {
        Refreshed report = refresh().isIncremental().wrote(3, 2, 1);

        assertThat(String.join(" ", report.cells().keySet()))
                .isEqualTo("table_name mode rows_inserted rows_updated rows_deleted watermark millis reason");
        assertThat(report.get("table_name")).matches("(.*\\.)?t");
        assertThat(report.get("watermark")).contains("2024-01-09");
        assertThat(Long.parseLong(report.get("millis"))).isNotNegative();
    }

    @EngineTest
    void aTableWithNoWatermarkReportsNone() {
        assertThat(replace("", "SELECT id FROM s").get("watermark")).isNull();
    }

    @EngineTest
    void executeUpdateReturnsTheSumOfTheCounts() throws SQLException {
        try (Statement statement = db.connection().createStatement()) {
            assertThat(statement.executeUpdate(REFRESH)).isEqualTo(6);
            assertThat(statement.executeLargeUpdate(REFRESH)).isZero();
            assertThat(statement.executeUpdate("CREATE INCREMENTAL TABLE u AS SELECT id FROM s"))
                    .isEqualTo(7);
        }
    }

    @EngineTest
    void executeReturnsRowsOrACountByStatement() throws SQLException {
        try (Statement statement = db.connection().createStatement()) {
            assertThat(statement.execute(REFRESH)).isTrue();
            assertThat(statement.execute("VERIFY INCREMENTAL TABLE t")).isTrue();
            assertThat(statement.execute("EXPLAIN " + REFRESH)).isTrue();
            assertThat(statement.execute("CREATE INCREMENTAL TABLE u AS SELECT id FROM s"))
                    .isFalse();
            assertThat(statement.getUpdateCount()).isEqualTo(7);
            assertThat(statement.execute("DROP INCREMENTAL TABLE u")).isFalse();
            assertThat(statement.getUpdateCount()).isZero();
        }
    }

    @EngineTest
    void aPreparedRefreshRunsEachTimeItIsExecutedAndNotBefore() throws SQLException {
        try (PreparedStatement statement = db.connection().prepareStatement(REFRESH)) {
            db.assertRows("SELECT count(*) FROM t", "5");
            assertThat(statement.executeUpdate()).isEqualTo(6);
            insert("s", "9, 0, :day9");
            try (ResultSet report = statement.executeQuery()) {
                assertThat(report.next()).isTrue();
                assertThat(report.getLong("rows_inserted")).isOne();
                assertThat(report.next()).isFalse();
            }
        }
    }

    @EngineTest
    void aBatchRunsItsPartsInOrder() throws SQLException {
        try (Statement statement = db.connection().createStatement()) {
            statement.addBatch(REFRESH);
            statement.addBatch("DELETE FROM s WHERE id > 6");
            statement.addBatch(REFRESH);

            assertThat(statement.executeBatch()).containsExactly(6, 2, 2);
        }
        assertExact();
    }

    @EngineTest
    void aScriptRunsItsPartsInOrder() {
        db.run("DELETE FROM s WHERE id > 2; " + REFRESH + "; DELETE FROM s;");

        assertTable("2,1");
    }

    @EngineTest
    void maxRowsDoesNotLimitTheRefresh() throws SQLException {
        try (Statement statement = db.connection().createStatement()) {
            statement.setMaxRows(1);
            statement.execute(REFRESH);
        }
        assertExact();
    }
}

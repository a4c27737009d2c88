package org.incrementaljdbc.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.testing.EngineTestBase;
import org.junit.jupiter.api.BeforeEach;

/** Starts with an incremental table {@code t} that is two inserts behind its source {@code s}. */
abstract class OrdersTestBase extends EngineTestBase {

    static final String REFRESH = "REFRESH INCREMENTAL TABLE t";

    Connection connection;
    Statement statement;

    @BeforeEach
    final void createStaleTable() throws SQLException {
        table("s", "id int PRIMARY KEY, n int", "1, 10");
        create("", "SELECT id, n FROM s");
        insert("s", "2, 20", "3, 30");
        connection = db.connection();
        statement = connection.createStatement();
    }

    /** Reads every result with the loop that Flyway, Liquibase and MyBatis use. Rows are shown by their first cell. */
    static List<String> drain(Statement statement, boolean firstIsRows) throws SQLException {
        List<String> results = new ArrayList<>();
        for (boolean isRows = firstIsRows;
                isRows || statement.getUpdateCount() != -1;
                isRows = statement.getMoreResults()) {
            results.add(
                    isRows ? "rows " + firstCells(statement.getResultSet()) : "count " + statement.getUpdateCount());
            assertThat(results).hasSizeLessThan(20);
        }
        return results;
    }

    static List<String> firstCells(ResultSet rows) throws SQLException {
        List<String> cells = new ArrayList<>();
        while (rows.next()) {
            cells.add(rows.getString(1).replaceFirst(".*\\.", ""));
        }
        return cells;
    }
}

package org.incrementaljdbc.spring;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.incrementaljdbc.schedule.Schedule;

/** One row of SHOW INCREMENTAL TABLES. */
record TableStatus(
        String name,
        String sqlName,
        OptionalLong lagSeconds,
        OptionalLong targetSeconds,
        Optional<String> lastError,
        List<String> upstream)
        implements Schedule.Table {

    static List<TableStatus> all(Statement statement) throws SQLException {
        List<TableStatus> tables = new ArrayList<>();
        try (ResultSet row = statement.executeQuery("SHOW INCREMENTAL TABLES")) {
            while (row.next()) {
                tables.add(new TableStatus(
                        row.getString("table_name"),
                        row.getString("sql_name"),
                        number(row, "lag_seconds"),
                        number(row, "target_lag_seconds"),
                        Optional.ofNullable(row.getString("last_error")),
                        Objects.toString(row.getString("upstream"), "").lines().toList()));
            }
        }
        return tables;
    }

    private static OptionalLong number(ResultSet row, String column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? OptionalLong.empty() : OptionalLong.of(value);
    }
}

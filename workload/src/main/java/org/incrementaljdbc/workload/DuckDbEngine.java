package org.incrementaljdbc.workload;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

final class DuckDbEngine implements Engine {
    @Override
    public void bulkLoad(Connection connection, String table, Iterable<List<Object>> rows) throws SQLException {
        try (var appender = connection.unwrap(DuckDBConnection.class).createAppender(connection.getSchema(), table)) {
            for (List<Object> row : rows) {
                appender.beginRow();
                for (Object value : row) {
                    append(appender, value);
                }
                appender.endRow();
            }
        }
    }

    private static void append(DuckDBAppender appender, @Nullable Object value) throws SQLException {
        if (value == null) {
            appender.appendNull();
        } else if (value instanceof Long number) {
            appender.append(number);
        } else if (value instanceof Integer number) {
            appender.append(number);
        } else if (value instanceof BigDecimal number) {
            appender.append(number);
        } else if (value instanceof LocalDate date) {
            appender.append(date);
        } else if (value instanceof LocalDateTime time) {
            appender.append(time);
        } else {
            appender.append((String) value);
        }
    }

    @Override
    public void settle(Sandbox sandbox) throws SQLException {
        sandbox.execute("CHECKPOINT");
    }

    @Override
    public String checksum(String alias, List<String> columns) {
        return "sum(hash(%s))".formatted(alias);
    }

    /** DuckDB's indexes serve neither joins nor wide ranges, so they would only slow a baseline's writes. */
    @Override
    public List<String> createIndex(String table, String columns) {
        return List.of();
    }

    @Override
    public List<String> dbtMicrobatch(DbtBatch batch, String key, String bounds) {
        return batch.replace(bounds);
    }
}

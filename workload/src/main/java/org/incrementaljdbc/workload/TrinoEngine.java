package org.incrementaljdbc.workload;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.List;
import java.util.StringJoiner;

final class TrinoEngine implements Engine {
    /** A statement may have a million characters. */
    private static final int LONGEST_LITERAL = 900_000;

    /** Trino plans each row of VALUES, so the rows travel as one string. Each statement makes a file, as a feed would. */
    @Override
    public void bulkLoad(Connection connection, String table, Iterable<List<Object>> rows) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            StringJoiner fields = new StringJoiner(", ");
            try (ResultSet columns = statement.executeQuery("DESCRIBE " + table)) {
                for (int i = 1; columns.next(); i++) {
                    fields.add("CAST(split_part(line, '|', %d) AS %s)".formatted(i, columns.getString("Type")));
                }
            }
            String insert =
                    "INSERT INTO %s SELECT %s FROM UNNEST(split('%%s', '~')) AS lines (line)".formatted(table, fields);
            StringJoiner lines = new StringJoiner("~");
            for (List<Object> row : rows) {
                if (lines.length() > LONGEST_LITERAL) {
                    statement.execute(insert.formatted(lines));
                    lines = new StringJoiner("~");
                }
                lines.add(row.stream().map(TrinoEngine::text).collect(joining("|")));
            }
            statement.execute(insert.formatted(lines));
        }
    }

    /** TPC-H's text has neither of the separators. */
    private static String text(Object value) {
        return value instanceof LocalDateTime
                ? value.toString().replace('T', ' ')
                : value.toString().replace("'", "''");
    }

    @Override
    public void settle(Sandbox sandbox) {}

    @Override
    public String checksum(String alias, List<String> columns) {
        return "to_hex(checksum((SELECT %s.*)))".formatted(alias);
    }

    @Override
    public boolean hasTransactions() {
        return false;
    }

    @Override
    public List<String> addPrimaryKey(String table, String columns) {
        return List.of();
    }

    @Override
    public List<String> createIndex(String table, String columns) {
        return List.of();
    }

    @Override
    public String dbtStage(DbtBatch batch, String select) {
        return "CREATE TABLE %s AS (%s)".formatted(batch.stage(), select);
    }

    @Override
    public List<String> dbtMicrobatch(DbtBatch batch, String key, String bounds) {
        return batch.replace(bounds);
    }
}

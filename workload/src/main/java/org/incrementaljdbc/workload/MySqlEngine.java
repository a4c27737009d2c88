package org.incrementaljdbc.workload;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;

/** MariaDB and MySQL, where a schema is a database. */
final class MySqlEngine implements Engine {
    private static final int ROWS_PER_INSERT = 1000;

    @Override
    public void useSchema(Connection connection, String schema) throws SQLException {
        connection.setCatalog(schema);
    }

    @Override
    public String dropSchema(String schema) {
        return "DROP SCHEMA " + schema;
    }

    @Override
    public void bulkLoad(Connection connection, String table, Iterable<List<Object>> rows) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (Iterator<List<Object>> next = rows.iterator(); next.hasNext(); ) {
                StringJoiner insert = new StringJoiner(", ", "INSERT INTO " + table + " VALUES ", "");
                for (int i = 0; i < ROWS_PER_INSERT && next.hasNext(); i++) {
                    // TPC-H text has no quotes or backslashes to escape.
                    insert.add(next.next().stream().map(Object::toString).collect(joining("', '", "('", "')")));
                }
                statement.execute(insert.toString());
            }
        }
    }

    @Override
    public void settle(Sandbox sandbox) throws SQLException {
        for (Rows.Row table : sandbox.query("SHOW TABLES").all()) {
            sandbox.execute("ANALYZE TABLE " + table.values().get(0));
        }
    }

    @Override
    public String checksum(String alias, List<String> columns) {
        return columns.stream()
                .map(column -> "quote(" + alias + ".`" + column + "`)")
                .collect(joining(", ", "sum(crc32(concat_ws(',', ", ")))"));
    }

    @Override
    public List<String> createIndex(String table, String columns) {
        return List.of("ALTER TABLE %s ADD INDEX (%s)".formatted(table, columns));
    }

    @Override
    public String plusSeconds(String timestamp, String seconds) {
        return "%s + INTERVAL (%s) SECOND".formatted(timestamp, seconds);
    }

    /** With IN, either server would read the stage again for each of the target's rows, which takes minutes. */
    @Override
    public List<String> dbtDeleteInsert(DbtBatch batch, String key) {
        return List.of(
                "DELETE d FROM %s AS d JOIN (SELECT DISTINCT %s FROM %s) AS s USING (%2$s)"
                        .formatted(batch.target(), key, batch.stage()),
                batch.insert());
    }

    /** With no MERGE, the quickest that a model can do is a delete that joins, and so probes the key's index. */
    @Override
    public List<String> dbtMerge(DbtBatch batch, String key) {
        return List.of(
                "DELETE d FROM %s AS d JOIN %s AS s USING (%s)".formatted(batch.target(), batch.stage(), key),
                batch.insert());
    }

    @Override
    public String createLike(String table, String model) {
        return "CREATE TABLE %s LIKE %s".formatted(table, model);
    }

    @Override
    public List<String> dbtMicrobatch(DbtBatch batch, String key, String bounds) {
        return dbtMerge(batch, key);
    }
}

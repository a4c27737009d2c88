package org.incrementaljdbc.workload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

final class PostgresEngine implements Engine {
    @Override
    public void bulkLoad(Connection connection, String table, Iterable<List<Object>> rows) throws SQLException {
        try (var copy =
                new PGCopyOutputStream(connection.unwrap(PGConnection.class), "COPY " + table + " FROM STDIN")) {
            for (List<Object> row : rows) {
                // TPC text has no tabs, line ends or backslashes to escape.
                copy.write(row.stream()
                        .map(value -> Objects.toString(value, "\\N"))
                        .collect(joining("\t", "", "\n"))
                        .getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new SQLException("could not load " + table, e);
        }
    }

    /** Takes the tables that hold rows and were never vacuumed. */
    @Override
    public void settle(Sandbox sandbox) throws SQLException {
        for (Rows.Row table : sandbox.query("""
                SELECT oid::regclass AS name FROM pg_class
                WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r'
                  AND pg_relation_size(oid) > 0 AND relallvisible = 0""").all()) {
            sandbox.execute("VACUUM ANALYZE " + table.get("name"));
        }
    }

    @Override
    public void flush(Sandbox sandbox) throws SQLException {
        if (!sandbox.query("SELECT 1 WHERE pg_has_role('pg_checkpoint', 'USAGE')")
                .all()
                .isEmpty()) {
            sandbox.execute("CHECKPOINT");
        }
    }

    @Override
    public Optional<String> upkeepBytes() {
        return Optional.of("""
                SELECT sum(pg_total_relation_size(oid)) FILTER (WHERE relnamespace = current_schema()::regnamespace
                         AND starts_with(relname, '_incremental_')) AS helpers,
                       sum(pg_total_relation_size(oid)) FILTER (WHERE relnamespace = 'pg_catalog'::regnamespace) AS catalogs
                FROM pg_class WHERE relkind = 'r'""");
    }

    @Override
    public String checksum(String alias, List<String> columns) {
        return "sum(hash_record_extended(%s, 0))".formatted(alias);
    }

    @Override
    public List<String> createIndex(String table, String columns) {
        return List.of("CREATE INDEX ON %s (%s)".formatted(table, columns));
    }

    @Override
    public String createLike(String table, String model) {
        return "CREATE TABLE %s (LIKE %s INCLUDING INDEXES)".formatted(table, model);
    }

    @Override
    public List<String> dbtMicrobatch(DbtBatch batch, String key, String bounds) {
        return dbtMerge(batch, key);
    }
}

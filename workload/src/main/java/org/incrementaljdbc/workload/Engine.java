package org.incrementaljdbc.workload;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** What the workload and its baselines do differently on one database. The defaults are the most common forms. */
public interface Engine {
    static Engine of(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        return switch (product) {
            case "PostgreSQL" -> new PostgresEngine();
            case "DuckDB" -> new DuckDbEngine();
            case "MariaDB", "MySQL" -> new MySqlEngine();
            case "Trino" -> new TrinoEngine();
            case "Spark SQL" -> new SparkEngine();
            default -> throw new SQLException("the sample data cannot be loaded into " + product);
        };
    }

    /** Values are {@code Long}, {@code Integer}, {@code BigDecimal}, {@code String} and local dates and times. PostgreSQL and DuckDB also take null. */
    void bulkLoad(Connection connection, String table, Iterable<List<Object>> rows) throws SQLException;

    /** Does now the upkeep that follows a large write, so that it does not start during a measurement. */
    void settle(Sandbox sandbox) throws SQLException;

    /** Writes out what earlier work has left in memory, so that the next is not timed while that happens. */
    default void flush(Sandbox sandbox) throws SQLException {}

    /** An aggregate over the rows of {@code alias} that depends on all their values and not on their order. */
    String checksum(String alias, List<String> columns);

    /** No statement, on an engine where nobody would add such an index. */
    List<String> createIndex(String table, String columns);

    /** How dbt's adapter applies one microbatch, whose rows are those that satisfy {@code bounds}. */
    List<String> dbtMicrobatch(DbtBatch batch, String key, String bounds);

    /** A query for the bytes of the driver's {@code helpers} and of the system's {@code catalogs}, if the engine tells. */
    default Optional<String> upkeepBytes() {
        return Optional.empty();
    }

    /** A count that started at some moment. */
    interface Meter {
        long read() throws SQLException;
    }

    /** Starts counting the bytes that the server reads from its tables' files. It stays at 0 if the engine does not tell. */
    default Meter bytesRead(Sandbox sandbox) throws SQLException {
        return () -> 0;
    }

    default boolean hasTransactions() {
        return true;
    }

    /** No statement, on an engine that has no keys. */
    default List<String> addPrimaryKey(String table, String columns) {
        return List.of("ALTER TABLE %s ADD PRIMARY KEY (%s)".formatted(table, columns));
    }

    /** Makes an empty table with the model's columns, and its indexes where {@link #createIndex} would make any. */
    default String createLike(String table, String model) {
        return "CREATE TABLE %s AS SELECT * FROM %s WHERE 1 = 0".formatted(table, model);
    }

    default void useSchema(Connection connection, String schema) throws SQLException {
        connection.setSchema(schema);
    }

    default String dropSchema(String schema) {
        return "DROP SCHEMA " + schema + " CASCADE";
    }

    default String plusSeconds(String timestamp, String seconds) {
        return "%s + (%s) * INTERVAL '1' SECOND".formatted(timestamp, seconds);
    }

    default String dbtStage(DbtBatch batch, String select) {
        return "CREATE TEMPORARY TABLE %s AS (%s)".formatted(batch.stage(), select);
    }

    default List<String> dbtDeleteInsert(DbtBatch batch, String key) {
        return batch.replace("(%s) IN (SELECT DISTINCT %s FROM %s)".formatted(key, key, batch.stage()));
    }

    default List<String> dbtMerge(DbtBatch batch, String key) {
        return List.of(batch.merge(key));
    }
}

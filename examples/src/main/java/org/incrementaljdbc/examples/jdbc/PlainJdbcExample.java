package org.incrementaljdbc.examples.jdbc;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Creates an incremental table, changes its source and refreshes it. Run it with {@code scripts/example jdbc}. */
public final class PlainJdbcExample {

    private PlainJdbcExample() {}

    /** Takes the URL of an empty database, such as {@code jdbc:incremental:duckdb:}. */
    public static void main(String[] arguments) throws SQLException {
        System.out.println(run(arguments[0]));
    }

    static String run(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE orders (id int PRIMARY KEY, status text, updated_at timestamptz)");
            statement.execute("INSERT INTO orders VALUES (1, 'new', now()), (2, 'new', now()), (3, 'new', now())");

            statement.execute("""
                    CREATE INCREMENTAL TABLE open_orders WITH (watermark = updated_at, unique_key = id)
                    AS SELECT id, status, updated_at FROM orders WHERE status <> 'cancelled'""");

            statement.execute("INSERT INTO orders VALUES (4, 'new', now())");
            statement.execute("UPDATE orders SET status = 'paid', updated_at = now() WHERE id = 1");
            statement.execute("UPDATE orders SET status = 'cancelled', updated_at = now() WHERE id = 2");

            try (ResultSet report = statement.executeQuery("REFRESH INCREMENTAL TABLE open_orders")) {
                report.next();
                return "The refresh inserted %d, updated %d and deleted %d."
                        .formatted(
                                report.getLong("rows_inserted"),
                                report.getLong("rows_updated"),
                                report.getLong("rows_deleted"));
            }
        }
    }
}

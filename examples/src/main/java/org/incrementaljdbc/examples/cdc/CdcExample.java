package org.incrementaljdbc.examples.cdc;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Turns a landing table of change events, which arrive in any order, into current state. Run it with {@code scripts/example cdc}. */
public final class CdcExample {
    private CdcExample() {}

    /** Takes the URL of an empty database, such as {@code jdbc:incremental:duckdb:}. */
    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection(arguments[0])) {
            run(connection).forEach(System.out::println);
        }
    }

    static List<String> run(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE TABLE customer_events (id int, op text, seq bigint, name text, loaded_at timestamptz DEFAULT now())");
            // Deletes stay in this table. Otherwise an older event that arrives after one would bring the row back.
            statement.execute("""
                    CREATE INCREMENTAL TABLE customer_latest
                    WITH (watermark = loaded_at, deletes = 'keep', unique_key = id, latest_by = seq)
                    AS SELECT id, op, seq, name FROM customer_events""");
            statement.execute(
                    "DEFINE VERSIONED DATASET customers AS SELECT id, name FROM customer_latest WHERE op <> 'delete' END");

            List<String> story = new ArrayList<>();
            story.add(land(
                    statement, "An update before its insert", "(1, 'update', 3, 'Ann Lee'), (2, 'insert', 2, 'Bo')"));
            story.add(land(statement, "The late insert, twice", "(1, 'insert', 1, 'Ann'), (1, 'insert', 1, 'Ann')"));
            story.add(land(statement, "A delete", "(2, 'delete', 5, NULL)"));
            statement.execute("DELETE FROM customer_events");
            story.add(land(statement, "A purge, then an update from before the delete", "(2, 'update', 4, 'Bo Chen')"));
            story.add(land(statement, "The key is used again", "(2, 'insert', 6, 'Cy')"));
            return story;
        }
    }

    private static String land(Statement statement, String what, String events) throws SQLException {
        statement.execute("INSERT INTO customer_events (id, op, seq, name) VALUES " + events);
        statement.execute("REFRESH INCREMENTAL TABLE customers WITH UPSTREAM");
        StringJoiner customers = new StringJoiner(", ", what + ": ", "");
        try (ResultSet rows = statement.executeQuery("SELECT id, name FROM customers ORDER BY id")) {
            while (rows.next()) {
                customers.add(rows.getInt("id") + " " + rows.getString("name"));
            }
        }
        return customers.toString();
    }
}

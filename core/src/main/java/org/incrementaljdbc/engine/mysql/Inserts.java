package org.incrementaljdbc.engine.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.incrementaljdbc.syntax.LexicalRules;
import org.jspecify.annotations.Nullable;

/** The ways to insert many rows in one round trip. Each value is a string, an array of bytes or null. */
public enum Inserts {
    /** MariaDB's driver sends a batch to MariaDB in one binary message. Any other pair would send it row by row. */
    BOUND {
        @Override
        public void send(Connection connection, String insert, List<@Nullable Object[]> rows) throws SQLException {
            String marks = String.join(", ", Collections.nCopies(rows.get(0).length, "?"));
            try (PreparedStatement statement = connection.prepareStatement(insert + "(" + marks + ")")) {
                for (@Nullable Object[] row : rows) {
                    for (int i = 0; i < row.length; i++) {
                        if (row[i] instanceof byte[] bytes) {
                            statement.setBytes(i + 1, bytes);
                        } else {
                            statement.setString(i + 1, (String) row[i]);
                        }
                    }
                    statement.addBatch();
                }
                statement.executeBatch();
            }
        }
    },

    SPELLED {
        @Override
        public void send(Connection connection, String insert, List<@Nullable Object[]> rows) throws SQLException {
            StringJoiner sql = new StringJoiner("),(", insert + "(", ")");
            for (@Nullable Object[] row : rows) {
                StringJoiner values = new StringJoiner(",");
                for (Object value : row) {
                    values.add(literal(value));
                }
                sql.merge(values);
            }
            try (Statement statement = connection.createStatement()) {
                statement.setEscapeProcessing(false);
                statement.execute(sql.toString());
            }
        }
    };

    /** {@code insert} is the statement up to its values. */
    public abstract void send(Connection connection, String insert, List<@Nullable Object[]> rows) throws SQLException;

    /** Text goes as bytes if need be, so that the connection's character set has no say. */
    public static String literal(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        } else if (value instanceof byte[] bytes) {
            return "x'" + HexFormat.of().formatHex(bytes) + "'";
        }
        String text = (String) value;
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
                return "_utf8mb4 " + literal(text.getBytes(UTF_8));
            }
        }
        return LexicalRules.MYSQL.literal(text);
    }
}

package org.incrementaljdbc.refresh;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Script;
import org.jspecify.annotations.Nullable;

/** Runs our statements on one real connection. */
public final class Interpreter implements AutoCloseable {
    private final Connection connection;

    public Interpreter(Connection connection, Properties properties) {
        this.connection = connection;
    }

    public LexicalRules lexicalRules() throws SQLException {
        return switch (connection.getMetaData().getDatabaseProductName()) {
            case "PostgreSQL" -> LexicalRules.POSTGRESQL;
            case "DuckDB" -> LexicalRules.DUCKDB;
            default -> LexicalRules.STANDARD;
        };
    }

    public Outcome execute(Script.Part part, @Nullable List<@Nullable Object> parameters, Cancellation cancellation)
            throws SQLException {
        throw new SQLException(
                "incremental tables do not work on " + connection.getMetaData().getDatabaseProductName(), "42000");
    }

    @Override
    public void close() {}
}

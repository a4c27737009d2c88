package org.incrementaljdbc.cli.database;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Screen;
import org.incrementaljdbc.cli.output.Sheet;
import org.incrementaljdbc.progress.ProgressSource;
import org.incrementaljdbc.run.Engines;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;

/** One connection. Each statement shows its progress and warnings, keeps to the timeout, and can be stopped. */
public final class Database implements AutoCloseable {
    private static final int VALIDATION_SECONDS = 5;

    private interface Call<T> {
        T on(Statement statement) throws SQLException;
    }

    private final Connection connection;
    private final String product;
    private final String version;
    private final LexicalRules rules;
    private final int timeoutSeconds;
    private final Screen screen;
    private final Stop stop;

    Database(Connection connection, int timeoutSeconds, Screen screen, Stop stop) throws SQLException {
        DatabaseMetaData about = connection.getMetaData();
        this.connection = connection;
        this.product = about.getDatabaseProductName();
        this.version = about.getDatabaseProductVersion();
        this.rules = Engines.rules(connection);
        this.timeoutSeconds = timeoutSeconds;
        this.screen = screen;
        this.stop = stop;
        connection.unwrap(ProgressSource.class).onProgress(screen::advance);
    }

    public LexicalRules rules() {
        return rules;
    }

    /** Such as "PostgreSQL 15.18". */
    public String description() {
        return product + " " + version.split(" ", 2)[0];
    }

    /** Whether no other process can use the database while this connection is open. */
    public boolean isExclusive() {
        return product.equals("DuckDB");
    }

    /** Runs one query or statement of ours. The {@code subject} stands beside its progress and before its warnings. */
    public Sheet report(String subject, String sql) throws Failure {
        return send(subject, statement -> Sheet.read(statement.executeQuery(sql)));
    }

    /** Runs a statement on one table, such as VERIFY. Its report calls the table as the listing does, not as SQL did. */
    public Sheet report(String verb, Table table, String clauses) throws Failure {
        return report(table.name(), verb + " " + table.sqlName() + clauses)
                .replace("table_name", new Names(rules()).read(table.sqlName()).toString(), table.name());
    }

    /** Runs any statement, and returns its rows if it has some. */
    public Optional<Sheet> execute(String subject, String sql) throws Failure {
        return send(subject, statement -> {
            statement.setEscapeProcessing(false);
            return statement.execute(sql) ? Optional.of(Sheet.read(statement.getResultSet())) : Optional.empty();
        });
    }

    /** The quoted names of the columns of a table or a parenthesised query. */
    public List<String> columns(String subject, String relation) throws Failure {
        return report(subject, "SELECT * FROM " + relation + " AS described LIMIT 0").columns().stream()
                .map(Name::new)
                .map(rules()::quote)
                .toList();
    }

    public void begin() throws Failure {
        try {
            connection.setAutoCommit(false);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public void commit() throws Failure {
        try {
            connection.commit();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Rolls back what was not committed. */
    @Override
    public void close() {
        try (connection) {
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
        } catch (SQLException ignored) {
            // The connection is gone already, and the server rolls back by itself.
        }
    }

    private <T> T send(String subject, Call<T> call) throws Failure {
        if (stop.isRequested()) {
            throw stopped();
        }
        screen.begin(subject);
        try (Statement statement = connection.createStatement()) {
            stop.running(statement);
            statement.setQueryTimeout(timeoutSeconds);
            T result = call.on(statement);
            for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
                screen.note(subject + ": " + warning.getMessage());
            }
            return result;
        } catch (SQLException e) {
            throw failure(e);
        } finally {
            stop.running(null);
            screen.end();
        }
    }

    private Failure failure(SQLException cause) {
        if (stop.isRequested()) {
            return stopped();
        }
        // PostgreSQL's driver puts the severity first.
        String message = String.valueOf(cause.getMessage()).replaceFirst("^ERROR: ", "");
        return isAlive()
                ? new Failure(Exit.FAILED, message, cause)
                : new Failure(Exit.UNREACHABLE, "the connection was lost: " + message, cause);
    }

    private static Failure stopped() {
        return new Failure(Exit.STOPPED, "stopped on request");
    }

    private boolean isAlive() {
        try {
            return !connection.isClosed() && (isExclusive() || connection.isValid(VALIDATION_SECONDS));
        } catch (SQLException e) {
            return false;
        }
    }
}

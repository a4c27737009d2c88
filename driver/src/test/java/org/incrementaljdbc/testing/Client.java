package org.incrementaljdbc.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * One connection, with the few verbs that tests need. An unexpected SQLException fails the test and shows its SQL.
 *
 * <p>In any SQL, {@code :day20} stands for the TIMESTAMP literal of the twentieth day of 2024.
 */
public final class Client implements AutoCloseable {
    private static final Pattern DAY = Pattern.compile(":day(\\d+)");

    private final Connection connection;
    private UnaryOperator<String> spelling = UnaryOperator.identity();

    public Client(Connection connection) {
        this.connection = connection;
    }

    public static Client of(String url) {
        return of(url, Map.of());
    }

    public static Client of(String url, Map<String, String> properties) {
        Properties all = new Properties();
        all.putAll(properties);
        return new Client(attempt("connect", () -> DriverManager.getConnection(url, all)));
    }

    /** Our URL for the real driver's. */
    public static String incremental(String realUrl) {
        return realUrl.replaceFirst("jdbc:", "jdbc:incremental:");
    }

    private static String expandDays(String sql) {
        return DAY.matcher(sql)
                .replaceAll(day -> "TIMESTAMP '%s 00:00:00'"
                        .formatted(LocalDate.of(2023, 12, 31).plusDays(Long.parseLong(day.group(1)))));
    }

    /** From now on, SQL is spelled as the engine needs it. */
    public Client speaking(EngineFixture engine) {
        spelling = engine::spell;
        return this;
    }

    public Connection connection() {
        return connection;
    }

    public void run(String... statements) {
        for (String sql : statements) {
            attempt(sql, () -> execute(sql));
        }
    }

    /** Runs a statement that may rightly succeed or fail, and returns its failure. */
    public Optional<SQLException> tryToRun(String sql) {
        try {
            execute(sql);
            return Optional.empty();
        } catch (SQLException e) {
            return Optional.of(e);
        }
    }

    /** The rows of a query, sorted, each as its cells' text joined by commas. */
    public List<String> rows(String query) {
        return records(query, false).stream()
                .map(row -> String.join(",", row.values()))
                .sorted()
                .toList();
    }

    /** Like {@link #rows}, but NULL and the text 'null' do not look alike. */
    public List<String> quotedRows(String query) {
        return records(query, false).stream()
                .map(row -> row.values().stream()
                        .map(value -> value == null ? "NULL" : "'" + value + "'")
                        .collect(joining(",")))
                .sorted()
                .toList();
    }

    public String value(String query) {
        List<String> rows = rows(query);
        assertThat(rows).as(query).hasSize(1);
        return rows.get(0);
    }

    /** The only row of a statement, by column label. */
    public Map<String, String> row(String sql) {
        List<Map<String, String>> rows = records(sql, true);
        assertThat(rows).as(sql).hasSize(1);
        return rows.get(0);
    }

    /** The rows of a statement as they came, by column label. */
    public List<Map<String, String>> inOrder(String sql) {
        return records(sql, true);
    }

    /** Runs a statement, and returns the text of its warnings. */
    public List<String> warnings(String sql) {
        return attempt(sql, () -> {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
                List<String> texts = new ArrayList<>();
                for (SQLWarning warning = statement.getWarnings();
                        warning != null;
                        warning = warning.getNextWarning()) {
                    texts.add(warning.getMessage());
                }
                return texts;
            }
        });
    }

    /** Runs a CREATE or REFRESH through {@code executeQuery}. */
    public Refreshed report(String sql) {
        return new Refreshed(sql, row(sql));
    }

    public Refreshed refresh(String table) {
        return report("REFRESH INCREMENTAL TABLE " + table);
    }

    /** Asserts that the statement fails, with a message that holds each of these patterns in any letter case. */
    public SQLException fails(String sql, String... patterns) {
        SQLException failure = tryToRun(sql).orElseThrow(() -> new AssertionError("this should have failed: " + sql));
        for (String pattern : patterns) {
            assertThat(failure.getMessage()).as("the failure of: %s", sql).containsPattern("(?is)" + pattern);
        }
        return failure;
    }

    /** As {@link #fails}, for an error that is the driver's own. */
    public SQLException refuses(String sql, String... patterns) {
        SQLException refusal = fails(sql, patterns);
        assertThat(refusal.getSQLState()).as("the SQLSTATE of: %s", refusal).matches("(42|23|55)...");
        return refusal;
    }

    /** Asserts that the table holds exactly the rows of the query, duplicates counted. */
    public void assertHolds(String table, String query) {
        assertThat(rows("SELECT * FROM " + table))
                .as("%s against %s", table, query)
                .isEqualTo(rows(query));
    }

    public void assertRows(String query, String... expected) {
        assertThat(rows(query)).as(query).containsExactlyInAnyOrder(expected);
    }

    public boolean isInAutoCommit() {
        return attempt("ask for auto-commit", connection::getAutoCommit);
    }

    public void begin() {
        perform("begin", () -> connection.setAutoCommit(false));
    }

    public void begin(int isolation) {
        perform("set the isolation", () -> connection.setTransactionIsolation(isolation));
        begin();
    }

    /** Commits and goes back to auto-commit. */
    public void commit() {
        perform("commit", () -> {
            connection.commit();
            connection.setAutoCommit(true);
        });
    }

    /** Rolls back and goes back to auto-commit. */
    public void rollback() {
        perform("roll back", () -> {
            connection.rollback();
            connection.setAutoCommit(true);
        });
    }

    @Override
    public void close() {
        perform("close", connection::close);
    }

    private boolean execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.execute(spelling.apply(expandDays(sql)));
        }
    }

    private List<Map<String, String>> records(String query, boolean byLabel) {
        return attempt(query, () -> {
            List<Map<String, String>> rows = new ArrayList<>();
            try (Statement statement = connection.createStatement();
                    ResultSet result = statement.executeQuery(spelling.apply(expandDays(query)))) {
                ResultSetMetaData columns = result.getMetaData();
                while (result.next()) {
                    Map<String, String> row = new LinkedHashMap<>();
                    for (int i = 1; i <= columns.getColumnCount(); i++) {
                        row.put(byLabel ? columns.getColumnLabel(i) : "#" + i, result.getString(i));
                    }
                    rows.add(row);
                }
            }
            return rows;
        });
    }

    private static void perform(String what, Action action) {
        attempt(what, () -> {
            action.run();
            return true;
        });
    }

    private static <T> T attempt(String what, Call<T> call) {
        try {
            return call.get();
        } catch (SQLException e) {
            throw new AssertionError(what + "\n  failed: " + e.getMessage(), e);
        }
    }

    private interface Action {
        void run() throws SQLException;
    }

    private interface Call<T> {
        T get() throws SQLException;
    }
}

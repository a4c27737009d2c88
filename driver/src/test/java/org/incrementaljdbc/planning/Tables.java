package org.incrementaljdbc.planning;

import static java.util.stream.Collectors.toMap;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.duckdb.DuckDbDialect;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;

/** Tables of integers in a DuckDB of their own, with no driver in between. One whose name starts with "one" has exactly one row. */
final class Tables implements Catalog, AutoCloseable {
    static final Dialect DIALECT = new DuckDbDialect();
    private static final SqlType INTEGER = new SqlType("integer", "integer", SqlType.Kind.INTEGER);

    private final Connection connection;

    Tables() throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:;threads=1");
    }

    Query read(String select) {
        return Query.read(Tokens.of(select, DIALECT.rules()), this, DIALECT.grammar(), scan -> true);
    }

    void run(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new AssertionError(sql, e);
        }
    }

    List<String> rows(String select) {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(select)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                List<String> values = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    values.add(result.getString(i));
                }
                rows.add(String.join(",", values));
            }
            return rows;
        } catch (SQLException e) {
            throw new AssertionError(select, e);
        }
    }

    @Override
    public Optional<Relation> relation(TableName name) {
        List<List<Name>> keys = name.name().text().startsWith("one") ? List.of(List.of()) : List.of();
        return Optional.of(new Relation(
                name, true, describe("FROM " + DIALECT.quote(name)), keys, false, null, false, "", "", ""));
    }

    @Override
    public Map<TableName, Routine> routines(Set<TableName> names) {
        return names.stream()
                .filter(name -> name.name().text().matches("count|sum|max|rank|row_number|abs"))
                .collect(toMap(
                        Function.identity(),
                        name -> new Routine(
                                name.name().text().equals("abs") ? Routine.Kind.SCALAR : Routine.Kind.AGGREGATE,
                                true,
                                "")));
    }

    @Override
    public List<Column> describe(String select) {
        return rows("SELECT column_name FROM (DESCRIBE " + select + ")").stream()
                .map(name -> new Column(new Name(name), INTEGER, true))
                .toList();
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}

package org.incrementaljdbc.engine.mysql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import org.incrementaljdbc.dialect.mysql.MySqlTypes;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Runs an INSERT … SELECT by way of the client. Under REPEATABLE READ, whose level a transaction cannot leave, the server
 * would lock every row that the SELECT reads and so block the sources' writers. A plain SELECT locks nothing.
 */
record ClientSideInsert(Session session, ColumnReader columns) {
    /** The rows are held in memory, since a connection cannot write while it streams. */
    private static final int MAX_ROWS = 100_000;

    private static final int MAX_ROW_CHARACTERS = 1_000_000;
    private static final int MAX_CHARACTERS = 32_000_000;

    /** Returns the number of rows inserted. With no columns named, the query has all the table's. */
    long insert(TableName table, List<Column> named, String query) {
        String list = named.stream()
                .map(column -> LexicalRules.MYSQL.quote(column.name()))
                .collect(joining(", "));
        String head = "INSERT INTO " + LexicalRules.MYSQL.quote(table) + (named.isEmpty() ? "" : " (" + list + ")")
                + " VALUES ";
        List<String> rows = read(query);
        StringJoiner batch = new StringJoiner(", ");
        for (int i = 0; i < rows.size(); i++) {
            batch.add(rows.get(i));
            if (i == rows.size() - 1 || batch.length() > MAX_ROW_CHARACTERS) {
                session.execute(head + batch);
                batch = new StringJoiner(", ");
            }
        }
        return rows.size();
    }

    /** The server writes each row as literals, so no value passes through a Java type. Past the limits it writes NULL. */
    private List<String> read(String query) {
        String row = columns.of(query).stream()
                .map(ClientSideInsert::literal)
                .collect(joining(", ', ', ", "CONCAT('(', ", ", ')')"));
        List<@Nullable String> rows = session.<@Nullable String>query(
                """
                SELECT IF(length(_row) <= %d AND sum(length(_row)) OVER () <= %d, _row, NULL)
                FROM (SELECT CAST(%s AS CHAR(4000000) CHARACTER SET ascii) AS _row FROM (%s) AS _relayed LIMIT %d) AS _rows""".formatted(MAX_ROW_CHARACTERS, MAX_CHARACTERS, row, query, MAX_ROWS + 1),
                result -> result.getString(1));
        Warnings.failOnLoss(session);
        if (rows.size() > MAX_ROWS || rows.contains(null)) {
            throw Problem.WOULD_LOCK_SOURCES.with();
        }
        return rows.stream().map(Objects::requireNonNull).toList();
    }

    /** NULL for a value that its text would not give back. */
    private static String literal(Column column) {
        String value = "_relayed." + LexicalRules.MYSQL.quote(column.name());
        SqlType type = column.type();
        String name = MySqlTypes.name(type);
        String quoted = "CONCAT('''', CAST(" + value + " AS CHAR), '''')";
        String hex = "CONCAT('x''', HEX(CAST(" + value + " AS BINARY)), '''')";
        Function<String, String> text =
                characterSet -> "CONCAT('CONVERT(', " + hex + ", ' USING " + characterSet + ")')";
        String literal = switch (name) {
            case "float", "double" -> MySqlTypes.digits(value, type);
            case "year" -> "CAST(" + value + " + 0 AS CHAR)";
            case "date", "datetime", "time", "uuid", "inet4", "inet6" -> quoted;
            case "timestamp" ->
                "IF(UNIX_TIMESTAMP(CAST(%1$s AS CHAR)) <=> UNIX_TIMESTAMP(%1$s), %2$s, NULL)".formatted(value, quoted);
            case "json" ->
                "IF(CAST(CAST(CAST(%1$s AS CHAR) AS JSON) AS BINARY) = CAST(%1$s AS BINARY), %2$s, NULL)"
                        .formatted(value, text.apply("utf8mb4"));
            default ->
                type.isExactNumber()
                        ? "CAST(" + value + " AS CHAR)"
                        : MySqlTypes.characterSet(type).map(text).orElse(hex);
        };
        return "IF(" + value + " IS NULL, 'NULL', " + literal + ")";
    }
}

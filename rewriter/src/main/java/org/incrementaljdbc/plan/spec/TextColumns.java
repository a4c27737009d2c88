package org.incrementaljdbc.plan.spec;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.UnaryOperator;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;

/**
 * The enum columns that a helper table holds as text. An enum is changed by making a new type and dropping the old one, which a
 * column of that type would block. An INSERT turns the values into text by itself, and every read casts them back.
 */
public record TextColumns(Dialect dialect, List<Column> held) {
    private static final SqlType TEXT = new SqlType("text", "text", SqlType.Kind.TEXT);

    public static TextColumns among(Dialect dialect, List<Column> columns) {
        return new TextColumns(
                dialect,
                columns.stream()
                        .filter(column -> column.type().kind() == SqlType.Kind.ENUM)
                        .toList());
    }

    public boolean isEmpty() {
        return held.isEmpty();
    }

    /** The columns with the types that the helper table gives them. */
    public List<Column> stored(List<Column> columns) {
        return columns.stream().map(this::stored).toList();
    }

    private Column stored(Column column) {
        return held.contains(column) ? new Column(column.name(), TEXT, column.nullable()) : column;
    }

    /** A query for a query's rows as they are stored. */
    public String storing(List<Column> columns, String rows) {
        return isEmpty() ? rows : select(columns, this::stored) + " FROM (" + rows + ") AS _typed";
    }

    /** A parenthesised query for some columns of the helper table, with their own types. */
    public String selecting(List<Column> columns, String table) {
        return "(" + select(columns, UnaryOperator.identity()) + " FROM " + table + ")";
    }

    /** What a query reads in place of the helper table. */
    public String reading(List<Column> columns, String table) {
        return isEmpty() ? table : selecting(columns, table);
    }

    private String select(List<Column> columns, UnaryOperator<Column> wanted) {
        return columns.stream()
                .map(column -> {
                    String name = dialect.quote(column.name());
                    return held.contains(column)
                            ? dialect.cast(name, wanted.apply(column).type()) + " AS " + name
                            : name;
                })
                .collect(joining(", ", "SELECT ", ""));
    }
}

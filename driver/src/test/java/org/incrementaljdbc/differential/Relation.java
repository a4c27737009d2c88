package org.incrementaljdbc.differential;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A SELECT and its output names, or a FROM clause and the references to its columns. Every column is a whole number.
 * Tables and views stand in braces, as in {@code {a}}, so that the oracle can read others in their place.
 *
 * @param key columns that identify a row, NULL matching NULL; empty if none are known
 */
record Relation(String sql, List<String> columns, List<String> key) {
    Relation withSql(String text) {
        return new Relation(text, columns, key);
    }

    Relation aliased(String alias) {
        UnaryOperator<String> qualify = column -> alias + "." + column;
        return new Relation(
                sql + " " + alias,
                columns.stream().map(qualify).toList(),
                key.stream().map(qualify).toList());
    }
}

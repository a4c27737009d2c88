package org.incrementaljdbc.differential;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A SELECT and its output names, or a FROM clause and the references to its columns, of which one at least is a whole
 * number. Tables and views stand in braces, as in {@code {a}}, so that the oracle can read others in their place.
 *
 * @param key columns that identify a row, NULL matching NULL; empty if none are known
 */
record Relation(String sql, List<String> columns, List<String> key) {
    static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    String firstNumber() {
        return columns.stream()
                .filter(column -> Type.of(column) == Type.NUMBER)
                .findFirst()
                .orElseThrow();
    }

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

package org.incrementaljdbc.engine;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Widening;
import org.incrementaljdbc.syntax.LexicalRules;

/** How a table's columns differ from a query's, whatever their order. Retyped ones have their new type. */
public record ColumnChanges(List<Column> dropped, List<Column> retyped, List<Column> added) {
    public static ColumnChanges between(List<Column> table, List<Column> query, LexicalRules rules) {
        BiFunction<List<Column>, Column, Optional<Column>> find = (columns, column) -> columns.stream()
                .filter(other -> rules.same(other.name(), column.name()))
                .findFirst();
        return new ColumnChanges(
                table.stream()
                        .filter(column -> find.apply(query, column).isEmpty())
                        .toList(),
                query.stream()
                        .filter(column -> find.apply(table, column)
                                .filter(old ->
                                        !old.type().sql().equals(column.type().sql()))
                                .isPresent())
                        .toList(),
                query.stream()
                        .filter(column -> find.apply(table, column).isEmpty())
                        .toList());
    }

    /** The retyped columns whose new type holds every value of the one that the table has. */
    public List<Column> widened(List<Column> table, LexicalRules rules) {
        return retyped.stream()
                .filter(column -> Widening.widens(
                        table.get(rules.indexOf(Column.names(table), column.name()))
                                .type(),
                        column.type()))
                .toList();
    }

    public boolean isEmpty() {
        return keepsNames() && retyped.isEmpty();
    }

    public boolean keepsNames() {
        return dropped.isEmpty() && added.isEmpty();
    }

    @Override
    public String toString() {
        return Stream.of(
                        added.stream().map(column -> column.name() + " is new"),
                        dropped.stream().map(column -> column.name() + " is gone"),
                        retyped.stream()
                                .map(column -> column.name() + " is now "
                                        + column.type().sql()))
                .flatMap(Function.identity())
                .collect(joining(", "));
    }
}

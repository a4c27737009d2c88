package org.incrementaljdbc.plan.table;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.incrementaljdbc.dialect.Index;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.TableName;

/**
 * The helper tables and indexes that a table was built with, as the state stores them. A refresh compares it with what the present
 * plan needs.
 *
 * @param indexes those on the table itself
 */
public record Layout(List<Table> helpers, List<String> indexes) {
    /** Equal to no plan's layout. Format 1 stored none. */
    public static final Layout UNKNOWN =
            new Layout(List.of(new Table("unknown", List.of(), List.of(), "")), List.of("unknown"));

    /**
     * One helper table.
     *
     * @param name without its schema
     * @param query a digest of the SQL and the types behind its rows
     */
    public record Table(String name, List<String> columns, List<String> indexes, String query) {}

    /** Whether it has each helper of another layout, just as that one has it. */
    public boolean hasHelpersOf(Layout other) {
        return helpers.containsAll(other.helpers);
    }

    public boolean has(TableName helper) {
        return helpers.stream()
                .anyMatch(table -> table.name().equals(helper.name().text()));
    }

    /** The layout with only these of its helpers. */
    public Layout keeping(Collection<TableName> kept) {
        Set<String> names = kept.stream().map(table -> table.name().text()).collect(toSet());
        return new Layout(
                helpers.stream().filter(table -> names.contains(table.name())).toList(), indexes);
    }

    public Layout without(Collection<TableName> gone) {
        List<Table> rest = new ArrayList<>(helpers);
        rest.removeAll(keeping(gone).helpers);
        return new Layout(rest, indexes);
    }

    static List<String> spelled(List<Column> columns) {
        return columns.stream()
                .map(column ->
                        column.name().text() + " " + column.type().sql() + (column.nullable() ? "" : " NOT NULL"))
                .toList();
    }

    static String spelled(Index index) {
        String kind = index.isKeyWithoutNulls() ? "PRIMARY KEY" : index.unique() ? "UNIQUE" : "INDEX";
        return kind + " (" + String.join(", ", index.keys()) + ")";
    }
}

package org.incrementaljdbc.transfer;

import static java.util.stream.Collectors.joining;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** Writes rows from another database by the engine's bulk path, in the transaction that is under way. */
public interface Loader {
    String STAGING = "make room for the source's rows";

    /** The session settings under which a mirror is always written. */
    default Map<String, String> settings() {
        return Map.of();
    }

    /** The mirror's columns as the engine would describe them. A field that no type here can hold is refused. */
    List<Column> columns(List<Field> fields);

    /** Makes the mirror, empty. */
    default List<Step> createTable(Dialect dialect, TableName table, List<Column> columns) {
        return dialect.createTable("create the table", table, noRows(dialect, columns), columns);
    }

    /** Makes an empty work table. */
    default List<Step> stage(Dialect dialect, TableName work, List<Column> columns, List<Column> lookedUpBy) {
        return dialect.stage(STAGING, work, noRows(dialect, columns), List.of());
    }

    private static String noRows(Dialect dialect, List<Column> columns) {
        return columns.stream()
                .map(column -> dialect.cast("NULL", column.type()) + " AS " + dialect.quote(column.name()))
                .collect(joining(", ", "SELECT ", " LIMIT 0"));
    }

    /** Adds the rows to a table that has just these columns. A value that would not be stored exactly is refused. */
    void load(TableName table, List<Field> fields, List<Column> columns, Iterator<@Nullable String[]> rows);

    /** For an engine whose casts can give any type: has it describe one of each. */
    static List<Column> described(
            Catalog catalog, LexicalRules rules, List<Field> fields, Function<Field, String> type) {
        List<Column> columns = catalog.describe(fields.stream()
                .map(field -> "CAST(NULL AS " + type.apply(field) + ") AS " + rules.quote(field.name()))
                .collect(joining(", ", "SELECT ", "")));
        for (int i = 0; i < fields.size(); i++) {
            if (!columns.get(i).name().equals(fields.get(i).name())) {
                throw Problem.NAME_CANNOT_TRAVEL.with(
                        fields.get(i).name(), columns.get(i).name());
            }
        }
        return columns;
    }
}

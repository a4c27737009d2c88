package org.incrementaljdbc.transfer;

import static java.util.stream.Collectors.joining;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** Writes rows from another database by the engine's bulk path, in the transaction that is under way. */
public interface Loader {
    String STAGING = "make room for the source's rows";

    /** The session settings under which an imported table is always written. */
    default Map<String, String> settings() {
        return Map.of();
    }

    /** Whether a column can have this name. */
    default boolean takes(Name column) {
        return true;
    }

    /**
     * The field under a kind that holds its declared range here, which is text if no other does.
     *
     * @param stored the type that the table has for it, if any. A narrower one stays, and each value is checked
     */
    default Field fitted(Field field, SqlType stored) {
        return field.kind() == ValueKind.DURATION && stored.sql().matches("(?i)time( without time zone)?")
                ? field.as(ValueKind.TIME)
                : field;
    }

    /** The table's columns as the engine would describe them. */
    List<Column> columns(List<Field> fields);

    /** Makes the imported table, empty. */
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
        return catalog.describe(fields.stream()
                .map(field -> "CAST(NULL AS " + type.apply(field) + ") AS " + rules.quote(field.name()))
                .collect(joining(", ", "SELECT ", "")));
    }
}

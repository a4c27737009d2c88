package org.incrementaljdbc.dialect;

import java.util.List;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** One SQL statement, with what it does to which table, so that no engine has to work that out from its text. */
public sealed interface Operation {
    String sql();

    /** A query, or a statement that the dialect's own engine sends as it is. */
    record Plain(String sql) implements Operation {}

    /**
     * Adds a query's rows to a table.
     *
     * @param columns empty if the query has all the table's columns, in order
     */
    record Insert(TableName table, List<Column> columns, String query, String sql) implements Operation {}

    /** An UPDATE, DELETE or MERGE. */
    record Change(TableName table, String sql) implements Operation {}

    /**
     * Makes a table.
     *
     * @param isWork whether it lasts only for the run
     * @param head the statement up to its query
     * @param query empty if the head declares the columns and there are no rows
     * @param indexed the columns to index, where the engine must declare that along with the query's columns
     */
    record CreateTable(TableName table, boolean isWork, String head, String query, List<Column> indexed)
            implements Operation {
        public static CreateTable lasting(TableName table, String head, String query) {
            return new CreateTable(table, false, head, query, List.of());
        }

        public static CreateTable work(TableName table, String head, String query) {
            return new CreateTable(table, true, head, query, List.of());
        }

        public CreateTable withQuery(String other) {
            return new CreateTable(table, isWork, head, other, indexed);
        }

        @Override
        public String sql() {
            return query.isEmpty() ? head : head + " AS\n" + query;
        }
    }

    /**
     * Makes an index.
     *
     * @param parts what it is on, in parentheses
     * @param primaryKey its columns, if it is to be the primary key where the table can take one; else empty
     */
    record AddIndex(TableName table, Name index, String parts, List<Column> primaryKey, String sql)
            implements Operation {}

    record AddPrimaryKey(TableName table, List<Column> key, String sql) implements Operation {}

    /** Drops a lasting table, if it exists. */
    record DropTable(TableName table, String sql) implements Operation {}

    record DropWorkTables(List<TableName> tables, String sql) implements Operation {}
}

package org.incrementaljdbc.dialect;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.TableName;

/**
 * The dialect of an engine whose readers see each statement at once. Plans write a table's whole difference in one
 * statement there, so that nobody sees half of it. Its NULL-safe equality must be quick.
 */
public interface SingleStatementDialect extends Dialect {
    /** The column that says what becomes of a row: 1 to insert it, 0 to update and -1 to delete. */
    String SIGN = "_incremental_sign";

    /**
     * One statement that inserts, updates and deletes.
     *
     * @param changes a table or parenthesised query with the columns and {@link #SIGN}
     * @param on pairs each row of the table, {@code _old}, with at most one update or delete, {@code _new}
     */
    Operation exchange(TableName table, List<Column> columns, String changes, String on, List<Column> updated);

    /**
     * The same effect by writing anew each partition that has a change, if the engine has a statement for that.
     *
     * @param columns all the table's, in order
     * @param changes a work table, in which no update moves a row to another partition
     */
    default Optional<Operation> overwrite(
            TableName table, List<Column> columns, String changes, String on, List<Column> partitionBy) {
        return Optional.empty();
    }
}

package org.incrementaljdbc.dialect;

import java.util.List;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.TableName;

/**
 * The dialect of an engine whose readers see each statement at once. Plans write a table's whole difference in one
 * statement there, so that nobody sees half of it. Its NULL-safe equality must be quick.
 */
public interface Exchanging extends Dialect {
    /** The column that says what becomes of a row: 1 to insert it, 0 to update and -1 to delete. */
    String SIGN = "_incremental_sign";

    /**
     * One statement that inserts, updates and deletes.
     *
     * @param changes a table or parenthesised query with the columns and {@link #SIGN}
     * @param on pairs each row of the table, {@code _old}, with at most one update or delete, {@code _new}
     */
    String exchange(TableName table, List<Column> columns, String changes, String on, List<Column> updated);
}

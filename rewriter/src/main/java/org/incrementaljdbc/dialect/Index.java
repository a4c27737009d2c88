package org.incrementaljdbc.dialect;

import java.util.List;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * An index that a plan would like.
 *
 * @param columns those of the table that the keys may name
 * @param keys quoted columns, or expressions in parentheses
 * @param unique whether this is the key of the incremental table itself
 * @param sortable whether every key is of a type that is known to sort
 */
public record Index(
        Name name, TableName table, List<Column> columns, List<String> keys, boolean unique, boolean sortable) {
    /** Whether it is a key of plain columns that are proved never to be NULL, as a primary key must be. */
    public boolean isKeyWithoutNulls() {
        return unique
                && sortable
                && columns.size() == keys.size()
                && columns.stream().noneMatch(Column::nullable);
    }

    /** The name of the companion that {@link Dialect#indexNulls} makes for an index. */
    public static Name ofNulls(Name index) {
        return new Name(index.text() + "_nulls");
    }
}

package org.incrementaljdbc.engine;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * A unique index or constraint, which need not make its columns a key.
 *
 * @param takesNull whether it also keeps NULL from repeating
 * @param inDoubt whether rows may repeat in spite of it: its check is deferred, or it compares otherwise than {@code =} does
 */
public record UniqueIndex(boolean primary, List<Name> columns, boolean takesNull, boolean inDoubt) {
    /** Whether it tells apart the rows that this transaction sees. Where that is in doubt, they are read to find out. */
    public boolean isKeyOf(TableName table, List<Column> tableColumns, Session session, LexicalRules rules) {
        if (!takesNull
                && tableColumns.stream().anyMatch(column -> column.nullable() && columns.contains(column.name()))) {
            return false;
        }
        String repeats = "SELECT 1 FROM %s GROUP BY %s HAVING count(*) > 1 LIMIT 1"
                .formatted(
                        rules.quote(table), columns.stream().map(rules::quote).collect(joining(", ")));
        return !inDoubt || session.strings(repeats).isEmpty();
    }
}

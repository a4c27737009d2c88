package org.incrementaljdbc.query;

import java.util.List;
import org.incrementaljdbc.syntax.Name;

/** A column of a table or a query. */
public record Column(Name name, SqlType type, boolean nullable) {
    public static List<Name> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    public Column named(Name name) {
        return new Column(name, type, nullable);
    }
}

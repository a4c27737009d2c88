package org.incrementaljdbc.plan;

import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;

/** Keeps a change of type from rounding or cutting a value. */
final class Conversions {
    private Conversions() {}

    /** Looks for a value of the column that does not come back as it was from the other type. */
    static Step check(Dialect dialect, String rows, Column column, SqlType to) {
        String value = dialect.quote(column.name());
        String back = dialect.cast(dialect.cast(value, to), column.type());
        String differs = column.type().isSortable()
                ? back + " <> " + value
                : dialect.toText(back) + " <> " + dialect.toText(value);
        String sql = "SELECT %s FROM %s AS _checked WHERE %s LIMIT 1".formatted(value, rows, differs);
        return new Step("check that values fit", sql, Step.Effect.FINDS_LOSSY_VALUE);
    }
}

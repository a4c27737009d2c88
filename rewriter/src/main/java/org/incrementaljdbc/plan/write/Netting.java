package org.incrementaljdbc.plan.write;

import java.util.List;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.query.Column;

/** Cancels the signed rows that are alike, such as the two images of an update to some other column. */
public record Netting(Dialect dialect, List<Column> columns) {
    public boolean isPossible() {
        return columns.stream().map(Column::type).allMatch(dialect::canGroup);
    }

    /** A query for what is left of some signed rows. They must have a key, so that no row is left twice. */
    public String of(String signedRows) {
        List<Column> loose = columns.stream()
                .filter(column -> !column.type().hasOneSpelling())
                .toList();
        return """
                SELECT CASE WHEN sum(_signed.%1$s) > 0 THEN 1 ELSE -1 END AS %1$s, %2$s
                FROM (%3$s) AS _signed
                GROUP BY %2$s%4$s
                HAVING sum(_signed.%1$s) <> 0""".formatted(
                        Delta.SIGN,
                        dialect.list(columns),
                        signedRows,
                        loose.isEmpty() ? "" : ", " + dialect.image(loose, "_signed"));
    }
}

package org.incrementaljdbc.engine.trino;

import static org.incrementaljdbc.engine.trino.TrinoCatalog.RULES;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.session.Session;

/** The least and greatest values in a run's work tables, as literals. Iceberg skips the files that lie outside them. */
final class Ranges {
    private static final String RANGE =
            "SELECT CAST(min(%1$s) AS varchar), CAST(max(%1$s) AS varchar), typeof(min(%1$s)) FROM %2$s HAVING count(%1$s) > 0";

    private final Session session;
    private final Map<String, Optional<String>> known = new HashMap<>();

    Ranges(Session session) {
        this.session = session;
    }

    /** What follows BETWEEN. Both names are quoted. */
    Optional<String> of(String workTable, String column) {
        return known.computeIfAbsent(
                RANGE.formatted(column, workTable),
                sql -> session.first(
                        sql,
                        row -> "CAST(%1$s AS %3$s) AND CAST(%2$s AS %3$s)"
                                .formatted(
                                        RULES.literal(row.getString(1)),
                                        RULES.literal(row.getString(2)),
                                        row.getString(3))));
    }
}

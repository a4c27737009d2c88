package org.incrementaljdbc.engine.duckdb;

import static java.util.stream.Collectors.joining;

import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;

/**
 * Keeps clear of a fault in DuckDB 2.0.0. A parallel INSERT or CREATE TABLE AS that writes no row leaves an empty row group in its
 * transaction. If the next write to that table has over 122,880 rows, scans do not see them, even after the commit.
 */
record Writes(Session session) {
    private static final LexicalRules RULES = LexicalRules.DUCKDB;

    /** Returns the update count. */
    long run(Operation operation) {
        if (operation instanceof Operation.Insert insert) {
            return session.execute(asMerge(insert));
        }
        long count = session.execute(operation.sql());
        if (operation instanceof Operation.CreateTable create && !create.query().isEmpty()) {
            fillEmptyGroup(RULES.quote(create.table()));
        }
        return count;
    }

    /** A MERGE makes no row group before it has a row. */
    private static String asMerge(Operation.Insert insert) {
        boolean byName = !insert.columns().isEmpty();
        String names = insert.columns().stream()
                .map(column -> RULES.quote(column.name()))
                .collect(joining(", ", " (", ")"));
        return "MERGE INTO %s AS _into USING (\n%s\n) AS _rows%s ON false WHEN NOT MATCHED THEN INSERT %s"
                .formatted(
                        RULES.quote(insert.table()),
                        insert.query(),
                        byName ? names : "",
                        byName ? "BY NAME" : "BY POSITION");
    }

    /** A deleted row will do. A new table has no constraint to refuse it. */
    private void fillEmptyGroup(String table) {
        if (session.strings("SELECT 1 FROM " + table + " LIMIT 1").isEmpty()) {
            session.execute("INSERT INTO " + table + " DEFAULT VALUES");
            session.execute("DELETE FROM " + table);
        }
    }
}

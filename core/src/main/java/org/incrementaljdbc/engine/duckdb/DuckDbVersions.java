package org.incrementaljdbc.engine.duckdb;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;

/** Tells in one query whether the catalog would still answer as it did. */
record DuckDbVersions(Session session) {
    /** A bound plan has its macros and views written out, and names each function and type in full. Listing the functions is far slower. */
    private static final String PLAN = "SELECT json_serialize_plan(%s, optimize := false)::varchar AS plan";

    /** Nothing comes of a plan that cannot be serialised. */
    private static final String IS_SOUND = " WHERE starts_with(plan, '{\"error\":false')";

    private static final String OBJECTS = """
        SELECT concat_ws(' ', database_name, schema_name, table_oid, sql) AS object FROM duckdb_tables()
        WHERE lower(table_name) IN (%1$s) OR contains(sql, 'REFERENCES')
        UNION ALL SELECT concat_ws(' ', database_name, schema_name, view_oid, sql) FROM duckdb_views() WHERE NOT internal
        UNION ALL SELECT concat_ws(' ', database_name, schema_name, sql) FROM duckdb_indexes() WHERE lower(table_name) IN (%1$s)
        UNION ALL SELECT concat_ws(' ', database_name, schema_name, type_name, labels) FROM duckdb_types() WHERE NOT internal""";

    /** Changes with the meaning of any name in the SELECT. */
    Optional<String> ofPlan(String select) {
        return digest("plan", select);
    }

    /** Changes with that too, and with the definitions and keys of whatever has the name of one of the relations. */
    Optional<String> of(List<TableName> relations, String select) {
        String names = relations.stream()
                .map(name -> "lower(" + LexicalRules.DUCKDB.literal(name.name().text()) + ")")
                .collect(joining(", "));
        return digest(
                "concat(plan, current_database(), (SELECT string_agg(object ORDER BY object) FROM ("
                        + OBJECTS.formatted(names) + ")))",
                select);
    }

    private Optional<String> digest(String text, String select) {
        return session.first(
                "SELECT md5(" + text + ") FROM (" + PLAN.formatted(LexicalRules.DUCKDB.literal(select)) + ")"
                        + IS_SOUND,
                row -> row.getString(1));
    }
}

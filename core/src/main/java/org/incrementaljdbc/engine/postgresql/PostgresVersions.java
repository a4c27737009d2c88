package org.incrementaljdbc.engine.postgresql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;

/** Tells in one cheap query whether the catalog would still answer as it did. */
record PostgresVersions(Session session, Catalog catalog) {
    /**
     * A catalog row that changes gets a new xmin or, within one transaction, a new ctid. The second column marks a relation that
     * depends on more rows than these. Subqueries hide the number of names from the planner, which then keeps one plan.
     */
    private static final String VERSIONS = """
            SELECT concat_ws(' ', c.oid, c.xmin, c.ctid, c.relnamespace::regnamespace, has_table_privilege(c.oid, 'SELECT'), row_security_active(c.oid),
                pg_relation_size(c.oid) = 0, a.versions, ARRAY(SELECT concat(xmin, ctid) FROM pg_index WHERE indrelid = c.oid ORDER BY indexrelid),
                pg_postmaster_start_time(), current_database(), current_user, has_database_privilege('public', current_database(), 'TEMPORARY')),
              c.relkind <> 'r' OR c.relhassubclass OR a.has_user_type OR NOT has_table_privilege(c.oid, 'SELECT')
                OR EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid AND CASE contype WHEN 'n' THEN NOT convalidated ELSE contype IN ('p', 'u') AND condeferrable END),
              EXISTS (SELECT FROM pg_proc WHERE proname = ANY ((SELECT string_to_array(?, chr(1)))::name[]) AND oid >= %1$s)
                OR EXISTS (SELECT FROM pg_operator WHERE oid >= %1$s)
            FROM unnest((SELECT string_to_array(?, chr(1)))) WITH ORDINALITY AS asked (name, place)
            LEFT JOIN LATERAL (SELECT *, xmin, ctid FROM pg_class WHERE oid = to_regclass(asked.name) LIMIT 1) AS c ON true,
            LATERAL (SELECT string_agg(concat(xmin, ctid), ' ' ORDER BY attnum) AS versions, bool_or(atttypid >= %1$s) AS has_user_type
              FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0) AS a
            ORDER BY place""".formatted(PostgresCatalog.FIRST_USER_OID);

    private record Found(String version, boolean dependsOnMore, boolean mayCallUserRoutines) {}

    String of(List<TableName> relations, List<TableName> routines) {
        List<Found> found = session.query(
                VERSIONS,
                row -> new Found(row.getString(1), row.getBoolean(2), row.getBoolean(3)),
                routines.stream().map(name -> name.name().text()).collect(joining("\1")),
                relations.stream().map(LexicalRules.POSTGRESQL::quote).collect(joining("\1")));
        StringJoiner version = new StringJoiner("\n");
        for (int i = 0; i < relations.size(); i++) {
            version.add(found.get(i).version());
            if (found.get(i).dependsOnMore()) {
                version.add(catalog.relation(relations.get(i)).toString());
            }
        }
        if (!routines.isEmpty()
                && (found.get(0).mayCallUserRoutines() || routines.stream().anyMatch(PostgresRoutines::searchesText))) {
            Map<TableName, Routine> answers = catalog.routines(Set.copyOf(routines));
            routines.forEach(name -> version.add(String.valueOf(answers.get(name))));
        }
        return Helpers.digest(version.toString());
    }
}

package org.incrementaljdbc.engine.postgresql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;

/** Finds row security under which a refresh would empty a table, or fill it with whatever the refreshing session may see. */
record PostgresPolicies(Session session) {
    /**
     * For each table under these names whose policies bind its reader: whether one of them lets any row through, whether they let
     * every row be read and written, and whether they read the session. A view reads as its owner.
     */
    private static final String SECURED = """
            WITH RECURSIVE me AS (SELECT oid FROM pg_roles WHERE rolname = current_user),
              read (relation, reader) AS (
                SELECT to_regclass(name)::oid, me.oid FROM unnest(string_to_array(?, chr(1))) AS name, me
                UNION SELECT d.refobjid,
                  CASE WHEN array_to_string(v.reloptions, ',') ~* 'security_invoker=(t|on|y|1)' THEN me.oid ELSE v.relowner END
                FROM me, read JOIN pg_class v ON v.oid = read.relation AND v.relkind = 'v'
                  JOIN pg_rewrite r ON r.ev_class = v.oid AND r.ev_type = '1'
                  JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid AND d.refclassid = 'pg_class'::regclass)
            SELECT c.oid::regclass::text, role.rolname, bool_or(polpermissive),
              bool_and(polpermissive) AND bool_or(polcmd = '*' AND condition = 'true'),
              bool_or(reads_session AND NOT polpermissive)
                OR (bool_or(reads_session) AND NOT bool_or(polpermissive AND condition = 'true'))
            FROM read JOIN pg_class c ON c.oid = read.relation JOIN pg_roles role ON role.oid = read.reader
              LEFT JOIN LATERAL (
                SELECT polpermissive, polcmd, condition,
                  concat(condition, ARRAY(SELECT concat(f.prosrc, pg_get_function_sqlbody(f.oid)) FROM pg_depend d JOIN pg_proc f ON f.oid = d.refobjid
                    WHERE d.classid = 'pg_policy'::regclass AND d.objid = p.oid AND d.refclassid = 'pg_proc'::regclass))
                    ~* 'current_setting|session_user|inet_client_' AS reads_session
                FROM pg_policy p, pg_get_expr(polqual, polrelid) AS condition
                WHERE polrelid = c.oid AND polcmd IN ('r', '*') AND condition IS NOT NULL AND EXISTS (
                  SELECT FROM unnest(polroles) AS named WHERE CASE WHEN named = 0 THEN true ELSE pg_has_role(role.oid, named, 'USAGE') END)
              ) AS policies ON true
            WHERE c.relrowsecurity AND NOT (role.rolsuper OR role.rolbypassrls)
              AND (c.relforcerowsecurity OR NOT pg_has_role(role.oid, c.relowner, 'USAGE'))
            GROUP BY 1, 2 ORDER BY 1, 2""";

    private record Secured(String table, String reader, boolean showsSome, boolean isOpen, boolean readsSession) {}

    void requireSteady(List<TableName> sources) {
        for (Secured source : secured(sources)) {
            if (!source.showsSome()) {
                throw Problem.ROW_SECURITY.with(source.table(), "hides every row from", source.reader());
            } else if (source.readsSession()) {
                throw Problem.ROW_SECURITY.with(
                        source.table(), "lets whichever session refreshes choose the rows of", source.reader());
            }
        }
    }

    void requireOpen(TableName table) {
        for (Secured own : secured(List.of(table))) {
            if (!own.isOpen()) {
                throw Problem.ROW_SECURITY.with(own.table(), "is forced, and may hide rows from", own.reader());
            }
        }
    }

    private List<Secured> secured(List<TableName> names) {
        return session.query(
                SECURED,
                row -> new Secured(
                        row.getString(1), row.getString(2), row.getBoolean(3), row.getBoolean(4), row.getBoolean(5)),
                names.stream().map(LexicalRules.POSTGRESQL::quote).collect(joining("\1")));
    }
}

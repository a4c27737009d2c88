package org.incrementaljdbc.engine.postgresql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;

/** Decides which other roles may read helper tables: only backup roles, since pg_dump fails on a table that it may not read. */
record PostgresReaders(Session session, Helpers helpers) {
    private static final LexicalRules RULES = LexicalRules.POSTGRESQL;

    /** Whether the role r lacks rows of the relation c. A grant passes to a role's members, and BYPASSRLS does not. */
    private static final String LACKS_ROWS = """
            NOT (pg_catalog.has_table_privilege(r.oid, c.oid, 'SELECT') AND pg_catalog.has_schema_privilege(r.oid, c.relnamespace, 'USAGE'))
              OR (c.relrowsecurity AND EXISTS (SELECT FROM pg_catalog.pg_roles heir
                WHERE NOT (heir.rolbypassrls OR heir.rolsuper) AND pg_catalog.pg_has_role(heir.oid, r.oid, 'USAGE')))""";

    /** The roles that read the incremental table by a grant, and all else in the database, or in its schema. */
    private static final String BACKUP_ROLES = """
            SELECT r.oid::regrole::text FROM pg_catalog.pg_class t, pg_catalog.pg_roles r
            WHERE t.oid = ?::regclass AND r.oid <> t.relowner AND NOT r.rolsuper AND r.oid >= %1$s
              AND EXISTS (SELECT FROM pg_catalog.aclexplode(t.relacl) WHERE privilege_type = 'SELECT' AND grantee IN (0, r.oid))
              AND NOT EXISTS (SELECT FROM pg_catalog.pg_class c
                WHERE c.oid >= %1$s AND c.relkind IN ('r', 'p', 'v', 'm', 'f') AND c.relpersistence <> 't' AND (?::boolean OR c.relnamespace = t.relnamespace)
                  AND NOT pg_catalog.starts_with(c.relname, '_incremental_') AND (%2$s)
                  AND NOT EXISTS (SELECT FROM pg_catalog.pg_depend WHERE classid = 'pg_catalog.pg_class'::regclass AND objid = c.oid AND deptype = 'e'))
            ORDER BY 1""".formatted(PostgresCatalog.FIRST_USER_OID, LACKS_ROWS);

    /** With no source to go by, nobody is known to read them all. */
    private static final String REVOKES = """
            SELECT DISTINCT pg_catalog.format('REVOKE ALL ON %%s FROM %%s CASCADE', h.oid::regclass, coalesce(r.oid::regrole::text, 'PUBLIC'))
            FROM pg_catalog.unnest(pg_catalog.string_to_array(?, pg_catalog.chr(1))) AS helper JOIN pg_catalog.pg_class h ON h.oid = helper::regclass,
              pg_catalog.string_to_array(?, pg_catalog.chr(1)) AS sources,
              pg_catalog.aclexplode(h.relacl) AS acl LEFT JOIN pg_catalog.pg_roles r ON r.oid = acl.grantee
            WHERE acl.grantee <> h.relowner AND (r.oid IS NULL OR pg_catalog.cardinality(sources) = 0
              OR EXISTS (SELECT FROM pg_catalog.unnest(sources) AS source JOIN pg_catalog.pg_class c ON c.oid = source::regclass WHERE %s))""".formatted(LACKS_ROWS);

    /** For helpers that hold rows of sources, which may be in any schema. */
    void leaveToBackups(List<TableName> tables) {
        leaveTo(true, tables);
    }

    /** The state holds no rows, so it is enough that a role could dump its schema. */
    void leaveStateToBackups() {
        leaveTo(false, List.of(helpers.state()));
    }

    private void leaveTo(boolean wholeDatabase, List<TableName> tables) {
        if (tables.isEmpty()) {
            return;
        }
        keepOnlyReadersOf(List.of(), tables);
        String roles = String.join(
                ", ", session.strings(BACKUP_ROLES, RULES.quote(helpers.table()), String.valueOf(wholeDatabase)));
        if (!roles.isEmpty()) {
            session.execute("GRANT SELECT ON " + list(tables, ", ") + " TO " + roles);
            if (tables.stream()
                    .anyMatch(table -> !table.parent().equals(helpers.table().parent()))) {
                session.execute("GRANT USAGE ON SCHEMA " + RULES.quote(helpers.helperSchema()) + " TO " + roles);
            }
        }
    }

    /** Takes all rights on the tables from each role that cannot read every row of the sources. */
    void keepOnlyReadersOf(List<TableName> sources, List<TableName> tables) {
        if (!tables.isEmpty()) {
            session.strings(REVOKES, list(tables, "\1"), list(sources, "\1")).forEach(session::execute);
        }
    }

    private static String list(List<TableName> tables, String separator) {
        return tables.stream().map(RULES::quote).collect(joining(separator));
    }
}

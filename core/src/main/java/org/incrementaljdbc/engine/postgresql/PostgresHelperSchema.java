package org.incrementaljdbc.engine.postgresql;

import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;

/**
 * The schema {@code _incremental_SCHEMA_OWNER}, which holds the rebuildable helpers of one owner's tables in one schema. No grant
 * on the tables' schema reaches it. Each helper there has the oid of its state as its comment, so one that a DROP SCHEMA or a
 * restore has left behind is never taken for a new table's.
 */
record PostgresHelperSchema(Session session, TableName name) {
    /** The name as an expression, which is NULL unless the owner has that schema or may create it. An event trigger that gives new tables to another role would fail in it. */
    private static final String IF_USABLE = """
            (SELECT name FROM CAST(pg_catalog.concat('_incremental_', %1$s, '_', %2$s.rolname) AS text) AS whole,
              CAST(CASE WHEN pg_catalog.octet_length(whole) < 64 THEN whole
                ELSE pg_catalog.concat('_incremental_', pg_catalog.md5(pg_catalog.format('%%I.%%I', %1$s, %2$s.rolname))) END AS name) AS name
             WHERE coalesce((SELECT nspowner = %2$s.oid FROM pg_catalog.pg_namespace WHERE nspname = name),
               pg_catalog.has_database_privilege(%2$s.oid, pg_catalog.current_database(), 'CREATE'))
               AND NOT EXISTS (SELECT FROM pg_catalog.pg_event_trigger e JOIN pg_catalog.pg_proc f ON f.oid = e.evtfoid
                 WHERE e.evtevent = 'ddl_command_end' AND e.evtenabled <> 'D' AND f.prosrc ~* 'owner\\s+to|reassign\\s+owned'))""";

    /** Helpers in any such schema of this role whose state is gone. */
    private static final String ORPHANS = """
            SELECT pg_catalog.format('%I.%I', n.nspname, c.relname) FROM pg_catalog.pg_namespace n
            JOIN pg_catalog.pg_class c ON c.relnamespace = n.oid AND c.relowner = n.nspowner AND c.relkind = 'r',
              pg_catalog.substring(c.relname::text, '^(_incremental_[a-z0-9_]{0,16}_[0-9a-f]{10}_)(?:totals$|stage_|mirror_)') AS prefix
            WHERE n.nspname >= '_incremental_' AND n.nspname < '_incremental`' AND pg_catalog.pg_get_userbyid(n.nspowner) = current_user
              AND c.relname >= '_incremental_' AND c.relname < '_incremental`' AND prefix IS NOT NULL
              AND NOT EXISTS (SELECT FROM pg_catalog.pg_class state WHERE state.relname = (prefix || 'state')::name
                AND coalesce(state.oid::text = pg_catalog.obj_description(c.oid, 'pg_class'), true))
            ORDER BY 1""";

    private static final String EMPTY = """
            SELECT pg_catalog.quote_ident(n.nspname) FROM pg_catalog.pg_namespace n
            WHERE n.nspname >= '_incremental_' AND n.nspname < '_incremental`' AND pg_catalog.pg_get_userbyid(n.nspowner) = current_user
              AND pg_catalog.obj_description(n.oid, 'pg_namespace') = ? AND n.nspname <> ?::name
              AND NOT EXISTS (SELECT FROM pg_catalog.pg_depend WHERE refclassid = 'pg_catalog.pg_namespace'::regclass AND refobjid = n.oid)""";

    /** It also tells a schema that we made from one that an administrator gave to the owner, which must stay. */
    private static final String COMMENT = "Helpers of incremental tables. They can all be rebuilt.";

    /**
     * SQL for the schema's name, or NULL.
     *
     * @param schema SQL for the name of the table's schema
     * @param owner the alias of a row of pg_roles
     */
    static String ifUsable(String schema, String owner) {
        return IF_USABLE.formatted(schema, owner);
    }

    void create() {
        if (session.strings(
                        "SELECT 1 FROM pg_catalog.pg_namespace WHERE nspname = ?::name",
                        name.name().text())
                .isEmpty()) {
            String quoted = LexicalRules.POSTGRESQL.quote(name);
            session.execute("CREATE SCHEMA " + quoted);
            session.execute("COMMENT ON SCHEMA " + quoted + " IS " + LexicalRules.POSTGRESQL.literal(COMMENT));
        }
    }

    /** Drops the role's orphaned helpers and emptied helper schemas, other than one that is about to be used. */
    void sweep(boolean needed) {
        PostgresSavepoint savepoint = new PostgresSavepoint(session);
        session.strings(ORPHANS).forEach(table -> savepoint.unlessInUse("DROP TABLE " + table));
        session.strings(EMPTY, COMMENT, needed ? name.name().text() : "")
                .forEach(schema -> savepoint.unlessInUse("DROP SCHEMA " + schema));
    }
}

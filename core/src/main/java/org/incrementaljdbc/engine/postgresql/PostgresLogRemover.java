package org.incrementaljdbc.engine.postgresql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Takes a table off the logs that it no longer reads. A log with no reader left is retired: its function is emptied, which takes
 * no lock on the source. Dropping its triggers does, so that may come later.
 *
 * <p>The comment on the table's state lists its logs, so that DROP finds them without the definition or the sources.
 */
record PostgresLogRemover(Session session, Dialect dialect, Helpers helpers) {
    private static final String RETIRED = "BEGIN RETURN NULL; END";
    private static final String ASKED_FOR = "!";

    /** The logs with these names, those of format 1, which were the table's own, the retired ones in its schema, and those whose function went with its schema. */
    private static final String LOGS = """
            SELECT name, fn.nspname, tn.nspname, f.prosrc = ?,
              (SELECT tgrelid::regclass::text FROM pg_catalog.pg_depend d JOIN pg_catalog.pg_trigger g ON g.oid = d.objid
               WHERE refclassid = 'pg_catalog.pg_proc'::regclass AND refobjid = f.oid ORDER BY tgrelid LIMIT 1)
            FROM (SELECT pg_catalog.unnest(pg_catalog.string_to_array(?, ' '))::name AS name
              UNION SELECT relname FROM pg_catalog.pg_class c WHERE relname > '%1$s' AND relname < '%1$sg' AND relkind = 'r'
                AND NOT EXISTS (SELECT FROM pg_catalog.pg_proc WHERE proname = c.relname)
              UNION SELECT proname FROM pg_catalog.pg_proc WHERE pronamespace = ?::regnamespace
                AND (proname >= ?::name AND proname < ?::name OR proname >= '_incremental_' AND proname < '_incremental`' AND prosrc = ?)) AS names
            LEFT JOIN pg_catalog.pg_proc f ON f.proname = name AND pg_catalog.pg_has_role(f.proowner, 'USAGE')
              AND pg_catalog.has_schema_privilege(f.pronamespace, 'USAGE') AND (pg_catalog.starts_with(name, ?) OR f.pronamespace = ?::regnamespace)
            LEFT JOIN pg_catalog.pg_class t ON t.relname = name AND t.relkind = 'r' AND pg_catalog.pg_has_role(t.relowner, 'USAGE')
              AND pg_catalog.has_schema_privilege(t.relnamespace, 'USAGE') AND (pg_catalog.starts_with(name, ?) OR t.relnamespace = ?::regnamespace)
            LEFT JOIN pg_catalog.pg_namespace fn ON fn.oid = f.pronamespace LEFT JOIN pg_catalog.pg_namespace tn ON tn.oid = t.relnamespace
            WHERE f.oid IS NOT NULL OR t.oid IS NOT NULL ORDER BY 1""".formatted(PostgresLogCatalog.PREFIX);

    /** @param source a table that has its triggers */
    record Log(
            String name,
            @Nullable TableName function,
            @Nullable TableName table,
            boolean retired,
            @Nullable String source) {}

    /** The names of the table's logs, each with whether an option asked for it. */
    Map<String, Boolean> listed() {
        Map<String, Boolean> listed = new TreeMap<>();
        String sql =
                "SELECT pg_catalog.regexp_split_to_table(pg_catalog.obj_description(pg_catalog.to_regclass(?), 'pg_class'), ' ')";
        session.strings(sql, dialect.quote(helpers.state())).stream()
                .filter(entry -> entry.matches(PostgresLogCatalog.PREFIX + "[0-9a-f]+!?"))
                .forEach(entry -> listed.put(entry.replace(ASKED_FOR, ""), entry.endsWith(ASKED_FOR)));
        return listed;
    }

    void list(Map<String, Boolean> logs) {
        String text = logs.entrySet().stream()
                .map(log -> log.getKey() + (log.getValue() ? ASKED_FOR : ""))
                .collect(joining(" "));
        session.execute("COMMENT ON TABLE " + dialect.quote(helpers.state()) + " IS "
                + dialect.rules().literal(text));
    }

    /** Returns the logs that are now retired. */
    List<Log> leave(Collection<String> names, boolean onlyIfUnread) {
        List<Log> retired = new ArrayList<>();
        for (Log log : find(names)) {
            if (log.retired()) {
                retired.add(log);
            } else if (!hasOtherReaders(log, onlyIfUnread)) {
                retired.add(log);
                if (log.function() != null) {
                    session.execute("CREATE OR REPLACE FUNCTION %s() RETURNS trigger LANGUAGE plpgsql AS '%s'"
                            .formatted(dialect.quote(log.function()), RETIRED));
                }
            }
        }
        return retired;
    }

    private boolean hasOtherReaders(Log log, boolean onlyIfUnread) {
        if (!log.name().startsWith(PostgresLogCatalog.PREFIX)) {
            return onlyIfUnread;
        } else if (log.table() == null || log.function() == null) {
            return false;
        }
        PostgresLogTable table = new PostgresLogTable(dialect, log.table(), helpers.table());
        session.execute(table.unregister(onlyIfUnread));
        return !session.strings(table.readers()).isEmpty();
    }

    /** Those of the named logs, and of the others in the table's schema, that are retired. */
    List<Log> retired(Collection<String> names) {
        return find(names).stream()
                .filter(log -> log.retired() || log.function() == null)
                .toList();
    }

    /** The triggers go with their function. */
    void drop(Log log) {
        if (log.function() != null) {
            session.execute("DROP FUNCTION IF EXISTS " + dialect.quote(log.function()) + "() CASCADE");
        }
        if (log.table() != null) {
            session.execute("DROP TABLE IF EXISTS " + dialect.quote(log.table()));
        }
    }

    void dropEmptySchemas() {
        new PostgresHelperSchema(session, helpers.helperSchema()).sweep(false);
    }

    private List<Log> find(Collection<String> names) {
        String schema = dialect.quote(helpers.table().parent());
        String formatOne = helpers.name("log_").text();
        String shared = PostgresLogCatalog.PREFIX;
        return session.query(
                LOGS,
                row -> new Log(
                        row.getString(1),
                        row.getString(2) == null ? null : TableName.of(row.getString(2), row.getString(1)),
                        row.getString(3) == null ? null : TableName.of(row.getString(3), row.getString(1)),
                        row.getBoolean(4),
                        row.getString(5)),
                RETIRED,
                String.join(" ", names),
                schema,
                formatOne,
                formatOne + "g",
                RETIRED,
                shared,
                schema,
                shared,
                schema);
    }
}

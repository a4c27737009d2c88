package org.incrementaljdbc.engine.postgresql;

import static java.util.stream.Collectors.joining;

import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** Reads from the catalog how sources and their change logs stand. */
record PostgresLogCatalog(Session session, Dialect dialect, TableName reader) {
    static final String PREFIX = "_incremental__source_log_";

    /**
     * The function lies in the source's schema, so that a dump of that schema restores. Only where the source's owner may create
     * nothing there does it lie in the reader's. Objects count as ours only if their owner has the rights of the source's.
     * A subquery hides the number of names from the planner, which then keeps one plan.
     */
    private static final String SOURCES = """
            SELECT s.oid::text, tree.oids, tree.stored, row_security_active(s.oid),
              EXISTS (SELECT FROM pg_extension WHERE extname = 'citus' OR extname = 'timescaledb' AND s.relhassubclass),
              NOT s.relhassubclass AND s.relkind = 'r' AND NOT EXISTS (SELECT FROM pg_inherits WHERE inhrelid = s.oid),
              current_user, pg_get_userbyid(s.relowner), tree.owned, tree.usable, may_create,
              ARRAY(SELECT ARRAY[attname::text, attnum::text, atttypid::text, CASE WHEN base < 10000 THEN format_type(base, -1) END,
                  format_type(base, greatest(atttypmod, typtypmod)), nullif(nullif(attcollation, 0), 100)::regcollation::text,
                  (CASE WHEN base < 10000 AND attlen > 0 THEN attlen + 7 ELSE 28 END)::text, attgenerated::text,
                  (SELECT base >= 10000 OR typarray <> 0 AND typcategory <> 'A' FROM pg_type WHERE oid = base)::text]
                FROM pg_attribute, LATERAL (SELECT coalesce(nullif(typbasetype, 0), oid) AS base, typtypmod FROM pg_type WHERE oid = atttypid OFFSET 0) AS t
                WHERE attrelid = s.oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum),
              (SELECT nspname FROM pg_namespace WHERE oid = home), name, tree.triggers,
              md5(concat(tree.version, ARRAY(SELECT xmin::text FROM pg_attribute WHERE attrelid = s.oid AND attnum > 0 ORDER BY attnum))),
              log.nspname, log.oid::text, f.prosrc, concat_ws(':', f.xmin, log.version),
              ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = log.oid AND attnum > 0), log.flag::text, tree.rows
            FROM unnest((SELECT string_to_array(?, chr(1)))) WITH ORDINALITY AS asked (source, place)
            CROSS JOIN LATERAL (
              SELECT *, ('%s' || left(md5(concat_ws(' ', oid, relname, home)), 12))::name AS name
              FROM (SELECT oid, relname, relowner, relkind, relhassubclass, may_create, CASE WHEN may_create THEN relnamespace ELSE to_regnamespace(?)::oid END AS home
                FROM pg_class, has_schema_privilege(relowner, relnamespace, 'CREATE') AS may_create WHERE oid = to_regclass(source)) AS c OFFSET 0) AS s
            LEFT JOIN LATERAL (
              SELECT oid, xmin, prosrc, proowner FROM pg_proc WHERE proname = name AND pronamespace = home AND prosecdef
                AND pg_has_role(proowner, s.relowner, 'USAGE') AND pg_has_role(proowner, 'USAGE') LIMIT 1) AS f ON true
            LEFT JOIN LATERAL (
              SELECT c.oid, nspname, flag, concat_ws(':', c.oid, c.xmin) AS version FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace,
                LATERAL (SELECT oid AS flag FROM pg_class WHERE relname = (name || '_stop')::name AND relnamespace = n.oid) AS stop
              WHERE relname = name AND relowner = f.proowner AND relkind = 'r' AND NOT pg_is_in_recovery() AND pg_relation_filenode(c.oid) = relfilenode
                AND has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT') LIMIT 1) AS log ON true
            CROSS JOIN LATERAL (
              WITH RECURSIVE tree AS (SELECT s.oid UNION SELECT inhrelid FROM pg_inherits, tree WHERE s.relhassubclass AND inhparent = tree.oid AND NOT inhdetachpending)
              SELECT string_agg(tree.oid::text, ',' ORDER BY tree.oid) AS oids, bool_and(relkind IN ('r', 'p') AND relpersistence = 'p') AS stored,
                bool_and(pg_get_userbyid(relowner) = current_user) AS owned, bool_and(pg_has_role(relowner, 'USAGE')) AS usable,
                sum(pg_relation_size(tree.oid) / current_setting('block_size')::integer
                  * CASE WHEN relpages > 0 AND reltuples > 0 THEN reltuples / relpages ELSE 8000 / (28 + 10 * relnatts) END)::bigint AS rows,
                array_agg(DISTINCT coalesce(enabled, '')) AS triggers, string_agg(concat_ws(':', tree.oid, c.xmin, pg_relation_filenode(tree.oid), versions), ' ' ORDER BY tree.oid) AS version
              FROM tree, LATERAL (SELECT xmin, relkind, relpersistence, relowner, relpages, reltuples, relnatts FROM pg_class WHERE oid = tree.oid OFFSET 0) AS c,
                LATERAL (SELECT string_agg(tgname || tgenabled::text, ' ' ORDER BY tgname) FILTER (WHERE tgenabled <> 'D') AS enabled,
                  string_agg(oid || ':' || xmin, ' ' ORDER BY oid) AS versions FROM pg_trigger WHERE tgrelid = tree.oid AND tgfoid = f.oid) AS g) AS tree
            ORDER BY place""".formatted(PREFIX);

    /** There is no row if one of the types holds money, whose text depends on the writer's locale. */
    private static final String TYPE_VERSIONS = """
            WITH RECURSIVE used AS (
              SELECT unnest(?::oid[]) AS oid
              UNION SELECT part FROM used JOIN pg_type t USING (oid),
                unnest(ARRAY[t.typelem, t.typbasetype] || ARRAY(SELECT atttypid FROM pg_attribute WHERE attrelid = t.typrelid AND attnum > 0)
                  || ARRAY(SELECT rngsubtype FROM pg_range WHERE t.oid IN (rngtypid, rngmultitypid))) AS part)
            SELECT md5(string_agg(concat(ARRAY(SELECT xmin::text FROM pg_enum WHERE enumtypid = t.oid ORDER BY oid),
              ARRAY(SELECT xmin::text FROM pg_attribute WHERE attrelid = t.typrelid AND attnum > 0 ORDER BY attnum),
              ARRAY(SELECT oid FROM pg_constraint WHERE contypid = t.oid ORDER BY oid)), ',' ORDER BY t.oid))
            FROM used JOIN pg_type t USING (oid) HAVING bool_and(t.oid <> 'money'::regtype)""";

    /** In one round trip, and in the same order. */
    List<LoggedTable> of(List<TableName> sources) {
        List<LoggedTable> found = session.query(
                SOURCES,
                row -> table(sources.get(row.getRow() - 1), row),
                sources.stream().map(dialect::quote).collect(joining("\1")),
                dialect.quote(reader.parent()));
        if (found.size() < sources.size()) {
            throw new DatabaseFailure(new SQLException("a source has just been replaced", "40001"), "");
        }
        return found;
    }

    /** Changes when text that was logged for these attributes may no longer read as the same value. Empty if it never does. */
    Optional<String> textVersion(List<LoggedTable.Attribute> attributes) {
        List<String> types = attributes.stream()
                .filter(attribute -> attribute.builtIn() == null)
                .map(LoggedTable.Attribute::typeOid)
                .toList();
        return types.isEmpty()
                ? Optional.of("")
                : session.first(TYPE_VERSIONS, row -> row.getString(1), "{" + String.join(",", types) + "}");
    }

    private static LoggedTable table(TableName source, ResultSet row) throws SQLException {
        String name = row.getString(14);
        return new LoggedTable(
                source,
                row.getString(1),
                row.getString(2),
                row.getLong(23),
                row.getBoolean(3),
                row.getBoolean(4),
                row.getBoolean(5),
                row.getBoolean(6),
                new LoggedTable.Rights(
                        new Name(row.getString(7)),
                        new Name(row.getString(8)),
                        row.getBoolean(9),
                        row.getBoolean(10),
                        row.getBoolean(11)),
                Arrays.stream((Object[]) row.getArray(12).getArray())
                        .map(fields -> attribute((String[]) fields))
                        .toList(),
                TableName.of(row.getString(13), name),
                strings(row.getArray(15)),
                row.getString(16),
                row.getString(17) == null
                        ? null
                        : new LoggedTable.Log(
                                TableName.of(row.getString(17), name),
                                row.getString(18),
                                row.getString(22),
                                row.getString(19),
                                row.getString(20),
                                strings(row.getArray(21))));
    }

    private static LoggedTable.Attribute attribute(String[] fields) {
        return new LoggedTable.Attribute(
                new Name(fields[0]),
                Integer.parseInt(fields[1]),
                fields[2],
                fields[3],
                fields[4],
                fields[5],
                Integer.parseInt(fields[6]),
                fields[7].equals("v"),
                Boolean.parseBoolean(fields[8]));
    }

    private static List<String> strings(Array array) throws SQLException {
        return List.of((String[]) array.getArray());
    }
}

package org.incrementaljdbc.engine.postgresql;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** Reads pg_catalog. */
final class PostgresCatalog implements Catalog {
    static final String FIRST_USER_OID = "16384";

    private static final LexicalRules RULES = LexicalRules.POSTGRESQL;

    /**
     * A view is looked into only if its sources would give this role the same rows. The storage fingerprint holds what
     * changes rows with no new xmin: a swapped partition, a rewrite, a re-added column, row security, a restore.
     */
    private static final String RELATION = """
            WITH RECURSIVE tree AS (
              SELECT to_regclass(?)::oid AS oid UNION SELECT inhrelid FROM pg_inherits JOIN tree ON inhparent = tree.oid)
            SELECT n.nspname, c.relname, c.oid::text, parts.stored AND has_table_privilege(c.oid, 'SELECT') AND c.oid >= %2$s,
              row_security_active(c.oid), c.relkind = 'r' AND parts.count > 1,
              CASE WHEN c.relkind = 'v' AND NOT coalesce(array_to_string(c.reloptions, ',') ~ 'security_barrier=(t|on|y|1)', false) AND NOT EXISTS (
                SELECT FROM pg_rewrite r
                JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid AND d.refclassid = 'pg_class'::regclass
                JOIN pg_class source ON source.oid = d.refobjid
                WHERE r.ev_class = c.oid AND (source.relrowsecurity OR NOT has_table_privilege(source.oid, 'SELECT')
                  OR NOT has_schema_privilege(source.relnamespace, 'USAGE')))
                AND c.oid >= %2$s THEN rtrim(pg_get_viewdef(c.oid), ';') END,
              %1$s, md5(concat_ws(' ', parts.files, c.relrowsecurity, c.relforcerowsecurity, (
                SELECT string_agg(attnum || ':' || atttypid, ',' ORDER BY attnum) FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0))),
              CASE WHEN EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND atttypid >= %2$s) THEN (
                SELECT md5(string_agg(enumlabel, ',' ORDER BY enumtypid::regtype::text, enumsortorder)) FROM pg_enum
                WHERE enumtypid IN (SELECT unnest(ARRAY[t.oid, t.typelem, t.typbasetype]) FROM pg_attribute JOIN pg_type t ON t.oid = atttypid WHERE attrelid = c.oid)) END
            FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace,
              (SELECT count(*), bool_and(part.relkind IN ('r', 'p', 'm')) AS stored, string_agg(part.oid || ':' || part.relfilenode, ',' ORDER BY part.oid) AS files
               FROM tree, LATERAL (SELECT * FROM pg_class WHERE oid = tree.oid OFFSET 0) part) parts
            WHERE c.oid = to_regclass(?)""";

    private static final String COLUMNS = """
            SELECT a.attname, coalesce(base.typname, t.typname), coalesce(format_type(base.oid, t.typtypmod), format_type(t.oid, a.atttypmod)),
              (SELECT collname FROM pg_collation WHERE oid = a.attcollation AND NOT collisdeterministic),
              a.attnotnull AND (SELECT relkind <> 'f' FROM pg_class WHERE oid = a.attrelid)
            FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid LEFT JOIN pg_type base ON base.oid = t.typbasetype
            WHERE a.attrelid = ?::oid AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum""";

    /** A unique index is a key if it also keeps NULLs from repeating, and compares as the columns do. */
    private static final String KEYS = """
            SELECT i.indisprimary, array_agg(a.attname::text ORDER BY k.place)
            FROM pg_index i, unnest(i.indkey::int2[], i.indcollation::oid[]) WITH ORDINALITY AS k (attnum, collation_used, place), pg_attribute a
            WHERE i.indrelid = ?::oid AND i.indisunique AND i.indisvalid AND i.indpred IS NULL AND i.indexprs IS NULL
              AND k.place <= i.indnkeyatts AND a.attrelid = i.indrelid AND a.attnum = k.attnum
            GROUP BY i.indexrelid, i.indisprimary, i.indnullsnotdistinct
            HAVING (i.indnullsnotdistinct OR bool_and(a.attnotnull)) AND bool_and(k.collation_used = a.attcollation)
            ORDER BY i.indisprimary DESC, 2""";

    /** Each asked name is a schema, which is empty for the search path, and a function or operator. */
    private static final String ROUTINES = """
            SELECT asked.place, p.prokind IN ('a', 'w'), p.proretset, p.provolatile,
              CASE WHEN p.oid >= %1$s THEN md5(concat_ws(' ', p.proname, p.prosrc, pg_get_function_sqlbody(p.oid))) END,
              p.prokind = 'a' AND p.oid >= %1$s AND EXISTS (SELECT FROM pg_aggregate g JOIN pg_proc f ON f.oid IN (g.aggtransfn, g.aggfinalfn)
                WHERE g.aggfnoid = p.oid AND f.provolatile <> 'i')
            FROM unnest(string_to_array(?, chr(1)), string_to_array(?, chr(1))) WITH ORDINALITY AS asked (schema, name, place),
              LATERAL (SELECT oid, pronamespace FROM pg_proc WHERE proname = asked.name::name
                UNION ALL SELECT oprcode, oprnamespace FROM pg_operator WHERE oprname = asked.name::name AND oid >= %1$s) AS found (oid, namespace)
              JOIN pg_proc p ON p.oid = found.oid JOIN pg_namespace n ON n.oid = found.namespace
            WHERE CASE WHEN coalesce(asked.schema, '') = '' THEN n.nspname = ANY (current_schemas(true)) ELSE n.nspname = asked.schema END
            ORDER BY 1, 5""".formatted(FIRST_USER_OID);

    /** Built-in functions that are only stable because they read a setting that a refresh pins. */
    private static final Pattern STABLE_WHEN_PINNED = Pattern.compile(
            "age|array_to_json|array_to_string|concat|concat_ws|convert(_from|_to)?|date(_add|_part|_subtract|_trunc)?"
                    + "|enum_\\w+|extract|format|generate_series|jsonb?_(agg|object_agg|build_\\w+|populate_\\w+|path_\\w+|to_tsvector)|length|make_timestamptz|money|numeric|overlaps"
                    + "|pg_typeof|\\w*to_tsquery|quote_(literal|nullable)|row_to_json|time(stamp)?(tz)?|timezone|to_(char|date|jsonb?|number|timestamp|tsvector)|ts_headline");

    private final Session session;
    private final boolean seesSystemIdentifier;

    PostgresCatalog(Session session, boolean seesSystemIdentifier) {
        this.session = session;
        this.seesSystemIdentifier = seesSystemIdentifier;
    }

    private record Found(
            TableName name,
            String oid,
            boolean isTable,
            boolean secured,
            boolean hasHeirs,
            @Nullable String viewText,
            String system,
            String storage,
            String types) {}

    private record Key(boolean primary, List<Name> columns) {}

    @Override
    public Optional<Relation> relation(TableName name) {
        String sql = RELATION.formatted(
                seesSystemIdentifier ? "(pg_control_system()).system_identifier::text" : "''", FIRST_USER_OID);
        return session.first(
                        sql,
                        row -> new Found(
                                TableName.of(row.getString(1), row.getString(2)),
                                row.getString(3),
                                row.getBoolean(4),
                                row.getBoolean(5),
                                row.getBoolean(6),
                                row.getString(7),
                                row.getString(8),
                                row.getString(9),
                                requireNonNullElse(row.getString(10), "")),
                        RULES.quote(name),
                        RULES.quote(name))
                .map(this::withColumns);
    }

    private Relation withColumns(Found found) {
        // A parent's constraints do not bind the tables that inherit from it.
        List<Column> columns = session.query(
                COLUMNS,
                row -> new Column(
                        new Name(row.getString(1)),
                        PostgresTypes.of(row.getString(2), row.getString(3), row.getString(4)),
                        !row.getBoolean(5) || found.hasHeirs()),
                found.oid());
        List<Key> keys = found.hasHeirs()
                ? List.of()
                : session.query(
                        KEYS,
                        row -> new Key(row.getBoolean(1), Name.list((String[])
                                row.getArray(2).getArray())),
                        found.oid());
        return new Relation(
                found.name(),
                found.isTable(),
                columns,
                keys.stream().map(Key::columns).toList(),
                keys.stream().anyMatch(Key::primary),
                found.viewText(),
                found.isTable() && !found.secured(),
                found.system() + "/" + found.oid(),
                found.system() + "/" + found.storage(),
                found.types());
    }

    @Override
    public Map<TableName, Routine> routines(Set<TableName> names) {
        List<TableName> asked = List.copyOf(names);
        Map<TableName, Routine> routines = new HashMap<>();
        session.query(
                        ROUTINES,
                        row -> {
                            TableName name = asked.get(row.getInt(1) - 1);
                            String version = row.getString(5);
                            boolean pinned = row.getString(4).equals("s")
                                    && version == null
                                    && STABLE_WHEN_PINNED
                                            .matcher(name.name().text())
                                            .matches();
                            Routine.Kind kind = row.getBoolean(2)
                                    ? Routine.Kind.AGGREGATE
                                    : row.getBoolean(3) ? Routine.Kind.SET_RETURNING : Routine.Kind.SCALAR;
                            return Map.entry(
                                    name,
                                    new Routine(
                                            kind,
                                            (row.getString(4).equals("i") || pinned) && !row.getBoolean(6),
                                            requireNonNullElse(version, "")));
                        },
                        asked.stream()
                                .map(name -> name.schema().map(Name::text).orElse(""))
                                .collect(joining("\1")),
                        asked.stream().map(name -> name.name().text()).collect(joining("\1")))
                .forEach(overload -> routines.merge(overload.getKey(), overload.getValue(), Routine::with));
        return routines;
    }

    @Override
    public List<Column> describe(String select) {
        return session.describe("SELECT * FROM (" + select + ") AS _described LIMIT 0", described -> {
            List<Column> columns = new ArrayList<>();
            for (int i = 1; i <= described.getColumnCount(); i++) {
                columns.add(new Column(new Name(described.getColumnLabel(i)), PostgresTypes.of(described, i), true));
            }
            return columns;
        });
    }
}

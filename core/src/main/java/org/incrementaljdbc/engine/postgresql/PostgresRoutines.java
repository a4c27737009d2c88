package org.incrementaljdbc.engine.postgresql;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** Classifies PostgreSQL's functions, and the operators that users have defined. */
record PostgresRoutines(Session session, String missingLocales) {
    /**
     * Each asked name is a schema, which is empty for the search path, and a function or operator. The lexer cuts an operator at a
     * question mark, so that stands for all that have one.
     */
    private static final String ROUTINES = """
            SELECT asked.place, p.prokind IN ('a', 'w'), p.proretset, p.provolatile,
              CASE WHEN p.oid >= %1$s THEN p.oid::text END,
              p.prokind = 'a' AND p.oid >= %1$s AND EXISTS (SELECT FROM pg_aggregate g JOIN pg_proc f ON f.oid IN (g.aggtransfn, g.aggfinalfn)
                WHERE g.aggfnoid = p.oid AND f.provolatile <> 'i')
              OR p.oid >= %1$s AND p.proargdefaults IS NOT NULL AND (p.proargdefaults::text ~ 'SQLVALUEFUNCTION|COERCEVIAIO' OR EXISTS (
                SELECT FROM regexp_matches(p.proargdefaults::text, 'funcid ([0-9]+)', 'g') AS call JOIN pg_proc f ON f.oid = call[1]::oid WHERE f.provolatile <> 'i'))
            FROM unnest(string_to_array(?, chr(1)), string_to_array(?, chr(1))) WITH ORDINALITY AS asked (schema, name, place),
              LATERAL (SELECT oid, pronamespace FROM pg_proc WHERE proname = asked.name::name
                UNION ALL SELECT oprcode, oprnamespace FROM pg_operator WHERE oid >= %1$s
                  AND (oprname = asked.name::name OR (starts_with(asked.name, '?') AND strpos(oprname, '?') > 0))) AS found (oid, namespace)
              JOIN pg_proc p ON p.oid = found.oid JOIN pg_namespace n ON n.oid = found.namespace
            WHERE CASE WHEN coalesce(asked.schema, '') = '' THEN n.nspname = ANY (current_schemas(true)) ELSE n.nspname = asked.schema END
            ORDER BY 1, p.oid::regprocedure::text""".formatted(PostgresCatalog.FIRST_USER_OID);

    /** A digest of a user's function and of all that it may call. A body is only text, so any function that it names counts. */
    private static final String DEFINITIONS = """
        WITH RECURSIVE called AS (
          SELECT ?::oid AS oid
          UNION SELECT f.oid FROM called JOIN pg_proc caller USING (oid) LEFT JOIN pg_aggregate g ON g.aggfnoid = caller.oid,
            lower(concat(caller.prosrc, pg_get_function_sqlbody(caller.oid), pg_get_expr(caller.proargdefaults, 0))) AS body, pg_proc f
          WHERE f.oid >= %s AND (f.oid IN (g.aggtransfn, g.aggfinalfn) OR strpos(body, lower(f.proname)) > 0))
        SELECT md5(string_agg(definition, ' ' ORDER BY definition)), bool_or(definition ~* ?)
        FROM called JOIN pg_proc p USING (oid) LEFT JOIN pg_aggregate g ON g.aggfnoid = p.oid,
          concat(p.proname, CASE WHEN g.aggfnoid IS NULL THEN pg_get_functiondef(p.oid) END, g.aggtransfn, g.aggfinalfn, g.agginitval) AS definition""".formatted(PostgresCatalog.FIRST_USER_OID);

    /** What reads a text search configuration or dictionary, though it is declared immutable. */
    private static final Pattern SEARCHES_TEXT = Pattern.compile("\\w*to_ts(vector|query)|ts_headline|ts_lexize");

    private static final Pattern READS_LOCALE = Pattern.compile("to_(char|date|number|timestamp)|money");

    private static final String TEXT_SEARCH = """
            SELECT md5(concat((SELECT string_agg(mapping, ' ' ORDER BY mapping COLLATE "C")
                FROM pg_ts_config_map JOIN pg_ts_config c ON c.oid = mapcfg JOIN pg_ts_dict d ON d.oid = mapdict, concat_ws(' ', cfgname, maptokentype, mapseqno, dictname) AS mapping),
              (SELECT string_agg(dictionary, ' ' ORDER BY dictionary COLLATE "C") FROM pg_ts_dict, concat_ws(' ', dictname, dictinitoption) AS dictionary)))""";

    /** Built-in functions that are only stable because they read a setting that a refresh pins. */
    private static final Pattern STABLE_WHEN_PINNED = Pattern.compile(
            "age|array_to_json|array_to_string|concat|concat_ws|convert(_from|_to)?|date(_add|_part|_subtract|_trunc)?"
                    + "|enum_\\w+|extract|format|generate_series|jsonb?_(agg|object_agg|build_\\w+|populate_\\w+|path_\\w+|to_tsvector)|length|make_timestamptz|money|numeric|overlaps"
                    + "|pg_typeof|\\w*to_tsquery|quote_(literal|nullable)|row_to_json|time(stamp)?(tz)?|timezone|to_(char|date|jsonb?|number|timestamp|tsvector)|ts_headline");

    /** From version 16 these are syntax, which pg_proc does not list. */
    private static final Set<TableName> SQL_JSON_AGGREGATES =
            Set.of(TableName.of("json_arrayagg"), TableName.of("json_objectagg"));

    /** {@code userOid} is null for the engine's own. */
    private record Overload(
            TableName name,
            Routine.Kind kind,
            String volatility,
            @Nullable String userOid,
            boolean hasUnsteadyParts) {}

    Map<TableName, Routine> named(Set<TableName> names) {
        List<TableName> asked = List.copyOf(names);
        List<Overload> overloads = session.query(
                ROUTINES,
                row -> new Overload(
                        asked.get(row.getInt(1) - 1),
                        row.getBoolean(2)
                                ? Routine.Kind.AGGREGATE
                                : row.getBoolean(3) ? Routine.Kind.SET_RETURNING : Routine.Kind.SCALAR,
                        row.getString(4),
                        row.getString(5),
                        row.getBoolean(6)),
                asked.stream()
                        .map(name -> name.schema().map(Name::text).orElse(""))
                        .collect(joining("\1")),
                asked.stream().map(name -> name.name().text()).collect(joining("\1")));
        Map<TableName, Routine> routines = new HashMap<>();
        overloads.forEach(overload -> routines.merge(overload.name(), routine(overload), Routine::with));
        asked.stream()
                .filter(SQL_JSON_AGGREGATES::contains)
                .forEach(name -> routines.putIfAbsent(name, new Routine(Routine.Kind.AGGREGATE, true, "")));
        asked.forEach(name -> {
            String text = name.name().text();
            String settings = searchesText(name)
                    ? session.strings(TEXT_SEARCH).get(0)
                    : READS_LOCALE.matcher(text).matches() ? missingLocales : "";
            if (!settings.isEmpty()) {
                routines.compute(
                        name,
                        (same, routine) -> routine == null
                                ? new Routine(Routine.Kind.SCALAR, true, settings)
                                : new Routine(routine.kind(), routine.immutable(), routine.version() + settings));
            }
        });
        return routines;
    }

    static boolean searchesText(TableName routine) {
        return routine.name().text().equals("@@")
                || SEARCHES_TEXT.matcher(routine.name().text()).matches();
    }

    private String version(String userOid) {
        return session.first(
                        DEFINITIONS,
                        row -> row.getString(1)
                                + (row.getBoolean(2)
                                        ? session.strings(TEXT_SEARCH).get(0)
                                        : ""),
                        userOid,
                        SEARCHES_TEXT.pattern())
                .orElseThrow();
    }

    private Routine routine(Overload overload) {
        String oid = overload.userOid();
        boolean pinned = oid == null
                && overload.volatility().equals("s")
                && STABLE_WHEN_PINNED.matcher(overload.name().name().text()).matches();
        return new Routine(
                overload.kind(),
                (overload.volatility().equals("i") || pinned) && !overload.hasUnsteadyParts(),
                oid == null ? "" : version(oid));
    }
}

package org.incrementaljdbc.engine.postgresql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.engine.postgresql.LoggedTable.Attribute;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** The triggers of one source, and the function by which they write row images to its log. */
record PostgresLogTriggers(Dialect dialect, LoggedTable source) {
    /** A statement's first images are written without counting the rest. */
    private static final int FIRST_IMAGES = 100;

    /** Beyond this many in one statement, reading the source is about as quick, and spares the writer. */
    private static final int MOST_IMAGES = 1_000_000;

    /** With more columns, the arrays' pointers might not fit in a row. */
    private static final int MOST_PACKED_COLUMNS = 200;

    /** An array is built in memory, and may not exceed a gigabyte. */
    private static final int MOST_PACKED_BYTES = 32 << 20;

    /** A log stops when it is larger than both this and its source. */
    private static final int MOST_BYTES = 128 << 20;

    /**
     * It checks in a block that catches errors and writes outside it, so that it neither fails the user's write nor uses up a
     * subtransaction id. The source's oid is there to have the check planned again when the source is altered. Measuring the log
     * costs as much as a write, so small statements do it now and then. Every name is qualified, since setting the search path
     * would cost each write. An installed body that differs from this one, even in its spaces, is replaced.
     */
    private static final String BODY = """
            DECLARE _images bigint := 0; _fits boolean := false;
            BEGIN
              BEGIN
                LOCK {log} IN ROW EXCLUSIVE MODE;
                IF {logName}::pg_catalog.regclass::pg_catalog.oid {<>} '{logOid}' OR pg_catalog.pg_sequence_last_value({flagName}) IS NOT NULL THEN
                  RETURN NULL;
                END IF;
                _fits := '{sourceOid}'::pg_catalog.regclass IS NOT NULL AND NOT pg_catalog.row_security_active('{logOid}'::pg_catalog.oid){sameTypes};
              EXCEPTION WHEN OTHERS THEN
                NULL;
              END;
              IF NOT _fits THEN
                NULL;
              ELSIF TG_LEVEL {=} 'ROW' THEN
                IF TG_OP {<>} 'INSERT' THEN
                  INSERT INTO {log} (_xid, _sign, _table{columns}) VALUES ({xid}, -1, TG_RELID{oldRow});
                END IF;
                IF TG_OP {<>} 'DELETE' THEN
                  INSERT INTO {log} (_xid, _sign, _table{columns}) VALUES ({xid}, 1, TG_RELID{newRow});
                END IF;
              ELSIF TG_OP {=} 'UPDATE' THEN
            {update}
              ELSIF TG_OP {=} 'INSERT' THEN
            {insert}
              ELSE
            {delete}
              END IF;
              IF NOT _fits OR _images {>} 15 OR pg_catalog.mod(pg_catalog.date_part('microseconds', pg_catalog.clock_timestamp())::integer, 61) {=} 0 THEN
                BEGIN
                  IF NOT _fits OR pg_catalog.pg_table_size('{logOid}') {>} greatest({mostBytes}, pg_catalog.pg_table_size(TG_RELID)) THEN
                    PERFORM pg_catalog.setval('{flagOid}', 1)
                    WHERE (pg_catalog.pg_identify_object('pg_catalog.pg_class'::pg_catalog.regclass, '{flagOid}', 0)).name {=} {flag};
                  END IF;
                EXCEPTION WHEN OTHERS THEN
                  NULL;
                END;
              END IF;
              RETURN NULL;
            END""";

    /** A sign of 0 marks a gap. */
    private static final String STATEMENT = """
            INSERT INTO {log} (_xid, _sign{columns}) {images} LIMIT {first};
            GET DIAGNOSTICS _images = ROW_COUNT;
            IF _images {=} {first} THEN
              IF EXISTS ({rows} OFFSET {most}) THEN
                INSERT INTO {log} (_xid, _sign) VALUES ({xid}, 0);{packing}
              ELSE
                INSERT INTO {log} (_xid, _sign{columns}) {images} OFFSET {first};
              END IF;
            END IF;""";

    private static final String PACKING = """

            ELSIF (SELECT pg_catalog.sum(2::bigint{sizes}) FROM ({images} OFFSET {first}) AS _rest (_xid, _sign{columns})) {<} {most} THEN
              INSERT INTO {log} (_xid, _images, _signs{packed}) SELECT {xid}, pg_catalog.count(*), pg_catalog.array_agg(_sign){arrays}
              FROM ({images} OFFSET {first}) AS _rest (_xid, _sign{columns});""";

    /** A compressed value may be of any size. */
    private static final String SIZE =
            " {+} CASE WHEN pg_catalog.pg_column_compression({column}) IS NULL THEN coalesce(pg_catalog.pg_column_size({column}), 0) ELSE {most} END";

    private static final String XID = "pg_catalog.pg_current_xact_id()";

    /** Values of users' types are written as text that reads the same under any settings. */
    private static final String TEXT_SETTINGS = " SET search_path = pg_catalog, pg_temp SET DateStyle = ISO"
            + " SET IntervalStyle = iso_8601 SET extra_float_digits = 3";

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}|\\{([<=>+]+)}");

    /** Writing a body just to compare it would be half of the JVM's work in a refresh. */
    private static final Map<List<Object>, Boolean> FITTING = new ConcurrentHashMap<>();

    private static final int MOST_REMEMBERED = 500;

    /** A trigger as pg_trigger shows it. It is enabled for the origin's sessions, for a replica's, or always. */
    record Trigger(Name name, String events, String clauses, char enabled) {}

    String function() {
        return dialect.quote(source.function()) + "()";
    }

    /**
     * One call for each statement is far cheaper than one for each row. But it is not made for a write that names another table
     * of a hierarchy, nor for one that logical replication applies.
     */
    List<Trigger> triggers() {
        String all = "INSERT OR UPDATE OR DELETE";
        if (!source.standsAlone()) {
            return List.of(trigger("row", all, "FOR EACH ROW", 'A'));
        }
        String old = "OLD TABLE AS _old ";
        String fresh = "NEW TABLE AS _new ";
        return List.of(
                trigger("delete", "DELETE", "REFERENCING " + old + "FOR EACH STATEMENT", 'O'),
                trigger("insert", "INSERT", "REFERENCING " + fresh + "FOR EACH STATEMENT", 'O'),
                trigger("row", all, "FOR EACH ROW", 'R'),
                trigger("update", "UPDATE", "REFERENCING " + old + fresh + "FOR EACH STATEMENT", 'O'));
    }

    private Trigger trigger(String role, String events, String clauses, char enabled) {
        return new Trigger(new Name(source.function().name().text() + "_" + role), events, clauses, enabled);
    }

    boolean areInPlace() {
        return source.triggers()
                .equals(List.of(triggers().stream()
                        .map(trigger -> trigger.name().text() + trigger.enabled())
                        .collect(joining(" "))));
    }

    /** Whether the installed function writes the log's columns as the source has them now. */
    boolean functionFits() {
        if (FITTING.size() > MOST_REMEMBERED) {
            FITTING.clear();
        }
        List<Attribute> logged = source.logged();
        return source.installed()
                .filter(log -> FITTING.computeIfAbsent(
                        List.of(log, source.oid(), logged),
                        any -> log.body().equals(body(log.table(), log.oid(), log.flagOid(), logged))))
                .isPresent();
    }

    /** Neither statement holds up the table's readers, as dropping a trigger would. */
    List<String> create(Trigger trigger, String table) {
        String name = dialect.quote(trigger.name());
        String create = "CREATE OR REPLACE TRIGGER %s AFTER %s ON %s %s EXECUTE FUNCTION %s"
                .formatted(name, trigger.events(), table, trigger.clauses(), function());
        String enable = "ALTER TABLE %s ENABLE %s TRIGGER %s"
                .formatted(table, trigger.enabled() == 'A' ? "ALWAYS" : "REPLICA", name);
        return trigger.enabled() == 'O' ? List.of(create) : List.of(create, enable);
    }

    String createFunction(TableName log, String logOid, String flagOid, List<Attribute> logged) {
        return "CREATE OR REPLACE FUNCTION %s RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER%s AS %s"
                .formatted(
                        function(),
                        logged.stream().anyMatch(attribute -> attribute.builtIn() == null) ? TEXT_SETTINGS : "",
                        dialect.rules().literal(body(log, logOid, flagOid, logged)));
    }

    private String body(TableName log, String logOid, String flagOid, List<Attribute> logged) {
        String table = dialect.quote(log);
        return fill(
                BODY,
                Map.ofEntries(
                        Map.entry("log", table),
                        Map.entry("logName", dialect.rules().literal(table)),
                        Map.entry("logOid", logOid),
                        Map.entry("flagOid", flagOid),
                        Map.entry(
                                "flag",
                                dialect.rules()
                                        .literal(LoggedTable.Log.stopFlag(log)
                                                .name()
                                                .text())),
                        Map.entry("flagName", dialect.rules().literal(dialect.quote(LoggedTable.Log.stopFlag(log)))),
                        Map.entry("sourceOid", source.oid()),
                        Map.entry(
                                "sameTypes",
                                logged.stream().map(this::hasItsType).collect(joining())),
                        Map.entry("columns", columns(logged)),
                        Map.entry("xid", XID),
                        Map.entry("oldRow", values("OLD", logged)),
                        Map.entry("newRow", values("NEW", logged)),
                        Map.entry("update", statement(table, logged, List.of("_old", "_new"))),
                        Map.entry("insert", statement(table, logged, List.of("_new"))),
                        Map.entry("delete", statement(table, logged, List.of("_old"))),
                        Map.entry("mostBytes", Integer.toString(MOST_BYTES))));
    }

    /** NEW has the source's columns in every trigger, even where it has no values. */
    private String hasItsType(Attribute attribute) {
        return "\n      AND pg_catalog.pg_typeof(NEW.%s)::pg_catalog.oid OPERATOR(pg_catalog.=) '%s'"
                .formatted(dialect.quote(attribute.name()), attribute.typeOid());
    }

    private String statement(String log, List<Attribute> logged, List<String> transitionTables) {
        String images = transitionTables.stream()
                .map(rows -> "SELECT %s, %s::smallint%s FROM %s"
                        .formatted(XID, rows.equals("_old") ? "'-1'" : "'1'", values(rows, logged), rows))
                .collect(joining(" UNION ALL "));
        return fill(
                STATEMENT.indent(4).stripTrailing(),
                Map.of(
                        "packing",
                        packs(logged) ? packing(log, logged, images) : "",
                        "log",
                        log,
                        "columns",
                        columns(logged),
                        "xid",
                        XID,
                        "images",
                        images,
                        "rows",
                        transitionTables.stream()
                                .map(rows -> "SELECT FROM " + rows)
                                .collect(joining(" UNION ALL ")),
                        "first",
                        Integer.toString(FIRST_IMAGES),
                        "most",
                        Integer.toString(MOST_IMAGES)));
    }

    /** Whether a log of these columns packs the images of a large statement. */
    static boolean packs(List<Attribute> logged) {
        return logged.size() <= MOST_PACKED_COLUMNS && logged.stream().allMatch(Attribute::packable);
    }

    private static String packing(String log, List<Attribute> logged, String images) {
        String most = Integer.toString(MOST_PACKED_BYTES);
        return fill(
                PACKING.indent(6).stripTrailing(),
                Map.of(
                        "log", log,
                        "xid", XID,
                        "images", images,
                        "first", Integer.toString(FIRST_IMAGES),
                        "most", most,
                        "columns", columns(logged),
                        "sizes",
                                logged.stream()
                                        .map(each -> fill(SIZE, Map.of("column", each.logColumn(), "most", most)))
                                        .collect(joining()),
                        "packed",
                                logged.stream()
                                        .map(each -> ", " + each.packedColumn())
                                        .collect(joining()),
                        "arrays",
                                logged.stream()
                                        .map(each -> ", pg_catalog.array_agg(" + each.logColumn() + ")")
                                        .collect(joining())));
    }

    private static String columns(List<Attribute> logged) {
        return logged.stream().map(attribute -> ", " + attribute.logColumn()).collect(joining());
    }

    /** A cast to text could be the user's own, and IS NULL also holds for a row of NULLs. */
    private String values(String row, List<Attribute> logged) {
        return logged.stream()
                .map(attribute -> (attribute.builtIn() == null
                                ? ", CASE WHEN pg_catalog.num_nulls(%1$s) = 0 THEN pg_catalog.concat(%1$s) END"
                                : ", %s")
                        .formatted(row + "." + dialect.quote(attribute.name())))
                .collect(joining());
    }

    private static String fill(String template, Map<String, String> parts) {
        return PLACEHOLDER
                .matcher(template)
                .replaceAll(name -> Matcher.quoteReplacement(
                        name.group(1) == null
                                ? "OPERATOR(pg_catalog." + name.group(2) + ")"
                                : requireNonNull(parts.get(name.group(1)))));
    }
}

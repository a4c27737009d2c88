package org.incrementaljdbc.engine.postgresql;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.engine.postgresql.LoggedTable.Attribute;
import org.incrementaljdbc.plan.Feed;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * The SQL of one log's table, for one reader. An entry is a row image under its writer's transaction id, or most of a
 * large statement's images packed in arrays, which costs far less to write, count and delete. The rows with no such
 * id are a header, which has the version of the log as it was installed, and one for each reader, which holds pruning back.
 *
 * <p>The table is unlogged, so it is in no publication, and a crash or a physical copy of the server leaves it empty. With the
 * header gone it is installed again, so no position is ever read against another server's transaction ids.
 */
record PostgresLogTable(Dialect dialect, TableName log, TableName reader) {
    private static final int UNDERESTIMATED = 100;

    private static final String CREATE = """
            CREATE UNLOGGED TABLE %1$s (_xid xid8, _sign smallint, _batch integer, _table oid, _reader text, _version text, _snapshot pg_snapshot, _own xid8, _since xid8,
              _images integer, _signs smallint[]);
            ALTER TABLE %1$s ALTER _xid SET STATISTICS 0, ALTER _signs SET STATISTICS 0, ALTER _signs SET STORAGE EXTERNAL;
            CREATE INDEX ON %1$s (_xid);
            CREATE UNLOGGED SEQUENCE %2$s OWNED BY %1$s._xid;
            GRANT SELECT ON SEQUENCE %2$s TO PUBLIC""";

    /** A reader whose table was dropped with plain SQL. One whose table is still to be made has no oid yet. */
    private static final String GONE =
            "(_table IS NOT NULL AND NOT EXISTS (SELECT FROM pg_catalog.pg_class c WHERE c.oid = _table))";

    private static final String CONTENTS = """
            SELECT %1$d, pg_current_snapshot()::text, pg_current_xact_id_if_assigned()::text,
              (SELECT max(_batch) FROM %2$s WHERE _xid = (SELECT pg_current_xact_id_if_assigned())),
              (SELECT max(_version) FROM %2$s WHERE _xid IS NULL AND _reader = '' AND pg_sequence_last_value(%3$s) IS NULL),
              r._since::text, r._snapshot::text, r._own::text, r._batch,
              unseen.images, unseen.gap
            FROM (SELECT) AS one LEFT JOIN (SELECT _since, _snapshot, _own, _batch FROM %2$s WHERE _xid IS NULL AND _reader = ? AND NOT %5$s OFFSET 0) AS r ON true,
              LATERAL (SELECT sum(coalesce(_images, 1)) AS images, bool_or(_sign = 0) AS gap FROM %2$s WHERE %4$s) AS unseen""";

    /**
     * One reader prunes at a time, and one whose snapshot is older than the last pruning leaves it to the next. A reader that this
     * snapshot lacks starts from a later one, and so needs nothing that is deleted here.
     */
    private static final String PRUNE = """
            BEGIN
              IF pg_try_advisory_xact_lock(%2$s::regclass::oid::integer, 1768842098) THEN
                DELETE FROM %1$s WHERE ctid = ANY (ARRAY(SELECT ctid FROM %1$s WHERE _xid IS NULL AND %3$s FOR UPDATE SKIP LOCKED));
                DELETE FROM %1$s WHERE _xid > '0' AND _xid < (SELECT min(pg_snapshot_xmax(_snapshot)) FROM %1$s WHERE _xid IS NULL)
                  AND _xid <> ALL (ARRAY(SELECT pg_snapshot_xip(_snapshot) FROM %1$s WHERE _xid IS NULL));
              END IF;
            EXCEPTION WHEN serialization_failure THEN
              NULL;
            END""";

    /**
     * What a log holds for the reader.
     *
     * @param header null if the log was emptied or has stopped
     * @param reader null if it is not registered
     */
    record Contents(
            LogPosition now,
            @Nullable String header,
            @Nullable Reader reader,
            long images,
            boolean hasGap) {}

    /**
     * @param isNew whether this transaction registered it. Others cannot see that yet, and may prune what it needs
     */
    record Reader(boolean isNew, LogPosition position) {}

    String create() {
        return CREATE.formatted(table(), dialect.quote(LoggedTable.Log.stopFlag(log)));
    }

    /** With no statistics, ANALYZE copies no value to where others might read it. Compressing an array would cost more than writing it. */
    String add(Attribute attribute, boolean packed) {
        String sql = "ALTER TABLE %1$s ADD %2$s %3$s, ALTER %2$s SET STATISTICS 0"
                + (packed ? ", ADD %4$s %3$s[], ALTER %4$s SET STATISTICS 0, ALTER %4$s SET STORAGE EXTERNAL" : "");
        return sql.formatted(
                table(),
                attribute.logColumn(),
                attribute.builtIn() == null ? "text" : attribute.builtIn(),
                attribute.packedColumn());
    }

    String writeHeader(String version) {
        return "DELETE FROM %1$s WHERE _xid IS NULL AND _reader = ''; INSERT INTO %1$s (_reader, _version) VALUES ('', %2$s)"
                .formatted(table(), literal(version));
    }

    /** Takes the reader's name as a parameter. */
    String contents(int number) {
        return CONTENTS.formatted(
                number,
                table(),
                literal(dialect.quote(LoggedTable.Log.stopFlag(log))),
                LogPosition.after("r._snapshot", "r._own", "r._batch"),
                GONE);
    }

    static Contents contents(ResultSet row) throws SQLException {
        String own = row.getString(3);
        String since = row.getString(6);
        Reader reader = since == null
                ? null
                : new Reader(since.equals(own), new LogPosition(row.getString(7), row.getLong(8), row.getInt(9)));
        return new Contents(
                LogPosition.of(row.getString(2), own, row.getInt(4)),
                row.getString(5),
                reader,
                row.getLong(10),
                row.getBoolean(11));
    }

    /** Tells what this transaction has written so far from what it may write after the refresh. */
    String numberOwnEntries() {
        return """
                UPDATE %1$s SET _batch = (SELECT coalesce(max(_batch), 0) + 1 FROM %1$s WHERE _xid = (SELECT pg_current_xact_id_if_assigned()))
                WHERE _xid = (SELECT pg_current_xact_id_if_assigned()) AND _batch IS NULL""".formatted(table());
    }

    /** A table that was a partition only between two refreshes leaves entries for rows that the source never kept. */
    String images(LoggedTable source, List<Attribute> read, LogPosition from, LogPosition to, long count) {
        String columns = read.stream()
                .map(attribute -> ", CAST(%s AS %s)%s AS %s"
                        .formatted(
                                attribute.logColumn(),
                                attribute.type(),
                                attribute.collation() == null ? "" : " COLLATE " + attribute.collation(),
                                dialect.quote(attribute.name())))
                .collect(joining());
        String entries = "FROM %s\nWHERE %s\n  AND %s".formatted(table(), from.after(), to.upTo());
        String images = "SELECT _sign%s %s AND _images IS NULL AND (_table IS NULL OR _table = ANY ('{%s}'))"
                .formatted(
                        read.stream().map(each -> ", " + each.logColumn()).collect(joining()), entries, source.tree());
        if (source.installed()
                .orElseThrow()
                .columns()
                .containsAll(read.stream().map(Attribute::packedColumn).toList())) {
            images += "\nUNION ALL SELECT pg_catalog.unnest(_signs)%s %s AND _images IS NOT NULL"
                    .formatted(
                            read.stream()
                                    .map(each -> ", pg_catalog.unnest(" + each.packedColumn() + ")")
                                    .collect(joining()),
                            entries);
        }
        if (count > UNDERESTIMATED) {
            // The planner takes any array to have ten elements. This branch gives no row, and tells it their number.
            images += "\nUNION ALL SELECT NULL%s FROM pg_catalog.generate_series(1, %d) WHERE (SELECT false) OFFSET 0"
                    .formatted(", NULL".repeat(read.size()), count);
        }
        return "SELECT _sign::integer AS %s%s\nFROM (%s) AS _log"
                .formatted(dialect.quote(Feed.Images.SIGN), columns, images);
    }

    /** A condition: the log has later entries, or has stopped. */
    String hasMovedFrom(LogPosition position) {
        return "EXISTS (SELECT FROM %s WHERE %s) OR pg_sequence_last_value(%s) IS NOT NULL"
                .formatted(table(), position.after(), literal(dialect.quote(LoggedTable.Log.stopFlag(log))));
    }

    /** A condition: the log has neither stopped nor been emptied, and has no later entries. */
    String isEmptyAfter(LogPosition position) {
        return "NOT (%s) AND EXISTS (SELECT FROM %s WHERE %s)".formatted(hasMovedFrom(position), table(), isReader());
    }

    String register() {
        return """
                DELETE FROM %1$s WHERE %2$s;
                INSERT INTO %1$s (_reader, _table, _version, _snapshot, _own, _batch, _since)
                VALUES (%3$s, to_regclass(%3$s), '', pg_current_snapshot(), '0', 0, pg_current_xact_id())""".formatted(table(), isReader(), literal(readerName()));
    }

    String inherit(TableName former) {
        return """
                DELETE FROM %1$s WHERE %2$s;
                UPDATE %1$s SET _reader = %3$s WHERE _xid IS NULL AND _reader = %4$s""".formatted(table(), isReader(), literal(readerName()), literal(dialect.quote(former)));
    }

    String advance(String version, LogPosition to) {
        return "UPDATE %s SET _table = to_regclass(%s), _version = %s, _snapshot = '%s', _own = '%d', _batch = %d WHERE %s"
                .formatted(
                        table(),
                        literal(readerName()),
                        literal(version),
                        to.snapshot(),
                        to.own(),
                        to.batch(),
                        isReader());
    }

    String prune() {
        return "DO " + literal(PRUNE.formatted(table(), literal(table()), GONE));
    }

    String unregister(boolean onlyIfUnread) {
        return "DELETE FROM " + table() + " WHERE " + isReader() + (onlyIfUnread ? " AND _version = ''" : "");
    }

    String readers() {
        return "SELECT _reader FROM " + table() + " WHERE _xid IS NULL AND _reader <> '' AND NOT " + GONE;
    }

    String readerName() {
        return dialect.quote(reader);
    }

    private String isReader() {
        return "_xid IS NULL AND _reader = " + literal(readerName());
    }

    private String table() {
        return dialect.quote(log);
    }

    private String literal(String text) {
        return dialect.rules().literal(text);
    }
}

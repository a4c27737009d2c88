package org.incrementaljdbc.plan.write;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.dialect.SingleStatementDialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.dialect.Step.Effect;
import org.incrementaljdbc.plan.program.Guard;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.TextColumns;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * Makes part of a table agree with some rows when there is no key: whole rows are compared and duplicates counted.
 *
 * @param compared the columns that make a row what it is
 * @param part conditions on {@code _old} that share no row
 */
record WholeRowDifference(
        ProgramBuilder program,
        TableName table,
        List<Column> columns,
        List<Column> compared,
        List<String> part,
        TextColumns text) {
    private static final String NET = "_incremental_net";
    private static final Column IMAGE =
            new Column(new Name("_incremental_image"), new SqlType("image", "image", SqlType.Kind.SORTABLE), false);

    /** For a table that holds every column in its own type. */
    WholeRowDifference(
            ProgramBuilder program, TableName table, List<Column> columns, List<Column> compared, List<String> part) {
        this(program, table, columns, compared, part, new TextColumns(program.dialect(), List.of()));
    }

    /** The copies of each row that are too many or too few. One sort finds both: a row's old copies come before its new. */
    Delta difference(String fresh, boolean onlyGains) {
        Dialect dialect = program.dialect();
        String both = beside(fresh, "1", -1, part);
        // With no row id, one copy cannot be deleted alone: all of them go, and those that stay are put back.
        String losses = onlyGains ? "" : hasRowId() ? " OR _incremental_copy <= -" + NET : " OR " + NET + " < 0";
        String ordered = "PARTITION BY " + dialect.image(compared, "_both") + " ORDER BY " + Delta.SIGN;
        String query =
                """
                SELECT * FROM (
                  SELECT _both.*, sum(%1$s) OVER _alike AS %2$s, count(*) OVER _alike AS _incremental_copies, row_number() OVER _ordered AS _incremental_copy
                  FROM (
                %3$s
                  ) AS _both
                  WINDOW _ordered AS (%4$s),
                    _alike AS (%6$s ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
                ) AS _counted
                WHERE _incremental_copy > _incremental_copies - %2$s%5$s""".formatted(Delta.SIGN, NET, both, ordered, losses, dialect.refinesWindows() ? "_ordered" : ordered);
        return staged(query);
    }

    /**
     * The same from a work table of the rows that are gained and lost, some of which may cancel. It takes row ids, and a part that
     * holds the lost rows.
     */
    Delta net(Delta changes) {
        Dialect dialect = program.dialect();
        String isLost = "EXISTS (SELECT 1 FROM (%s) AS _lost WHERE %s)"
                .formatted(
                        changes.lost(),
                        dialect.nullSafeEquals(
                                dialect.image(columns, "_lost"), dialect.image(columns, Merge.OLD), SqlType.UNKNOWN));
        String both = beside(
                changes.all(),
                Delta.SIGN,
                0,
                part.stream().map(inPart -> inPart + "\n  AND " + isLost).toList());
        return staged("""
                SELECT %1$s, CASE WHEN %2$s = 1 THEN 1 ELSE -1 END AS %2$s FROM (
                  SELECT _both.*, sum(%2$s) OVER (PARTITION BY %3$s) AS %4$s,
                    row_number() OVER (PARTITION BY %3$s, %2$s) AS _incremental_copy
                  FROM (
                %5$s
                  ) AS _both
                ) AS _counted
                WHERE _incremental_copy <= CASE %2$s WHEN 1 THEN %4$s WHEN 0 THEN -%4$s END""".formatted(
                dialect.list(Stream.concat(columns.stream(), ids().stream().map(WholeRowDifference::stored))
                        .toList()),
                Delta.SIGN,
                dialect.image(columns, "_both"),
                NET,
                both));
    }

    /** Some rows and those of the table that meet a condition, each with its sign and any row id. */
    private String beside(String rows, String sign, int storedSign, List<String> conditions) {
        Dialect dialect = program.dialect();
        String list = dialect.list(columns);
        String noIds = ids().stream()
                .map(id -> ", " + dialect.cast("NULL", id.type()) + " AS "
                        + dialect.quote(stored(id).name()))
                .collect(joining());
        String ownIds =
                dialect.qualify(Merge.OLD, ids()).stream().map(id -> ", " + id).collect(joining());
        String old =
                text.reading(Stream.concat(columns.stream(), ids().stream()).toList(), dialect.quote(table));
        return Stream.concat(
                        Stream.of(
                                "SELECT %s, %s AS %s%s FROM %s AS _new".formatted(list, sign, Delta.SIGN, noIds, rows)),
                        conditions.stream()
                                .map(condition -> "SELECT %s, %d%s FROM %s AS _old WHERE %s"
                                        .formatted(list, storedSign, ownIds, old, condition)))
                .collect(joining("\nUNION ALL\n"));
    }

    private Delta staged(String difference) {
        List<Column> lookedUpBy = (ids().size() == 1 ? Stream.of(stored(ids().get(0))) : columns.stream())
                .filter(column -> column.type().isSortable())
                .limit(1)
                .toList();
        return new Delta(
                program.dialect(), program.filled("compare whole rows", "difference", difference, lookedUpBy), columns);
    }

    private List<Column> ids() {
        return hasRowId() ? program.dialect().rowId() : List.of();
    }

    /**
     * Writes a difference that {@link #difference} found.
     *
     * @param counted whether its rows count in the report
     * @param partitionBy empty unless the table's partitions may be overwritten
     */
    void apply(Delta delta, boolean onlyGains, boolean counted, List<Column> partitionBy) {
        Dialect dialect = program.dialect();
        if (dialect instanceof SingleStatementDialect single && !onlyGains) {
            Runnable write = () -> new SingleStatementWrite(program, single, partitionBy).ofWholeRows(table, delta);
            if (counted) {
                program.ifAny(new Guard.Writes(counts(delta)), write);
            } else {
                write.run();
            }
            return;
        }
        boolean byStatement = counted && (onlyGains || hasRowId());
        if (!onlyGains && !hasRowId() && dialect.deletesLockWhatTheyRead()) {
            deleteByImage(delta, counted);
        } else if (!onlyGains) {
            String same = hasRowId()
                    ? dialect.rowId().stream()
                            .map(id -> "_old.%s = _lost.%s"
                                    .formatted(
                                            dialect.quote(id.name()),
                                            dialect.quote(stored(id).name())))
                            .collect(joining(" AND "))
                    : dialect.identical(compared, Merge.OLD, "_lost");
            String lost = "EXISTS (SELECT 1 FROM %s AS _lost WHERE _lost.%s = -1 AND %s)"
                    .formatted(delta.all(), Delta.SIGN, same);
            for (String condition : hasRowId()
                    ? List.of(lost)
                    : part.stream().map(inPart -> inPart + " AND " + lost).toList()) {
                program.add(new Step(
                        "delete rows that left",
                        dialect.delete(table, condition),
                        byStatement ? Effect.DELETES : Effect.NONE));
            }
        }
        program.add(new Step(
                "insert new rows",
                dialect.insert(table, columns, delta.gained()),
                byStatement ? Effect.INSERTS : Effect.NONE));
        if (counted && !byStatement) {
            program.add(new Step("count them", counts(delta), Effect.COUNTS));
        }
    }

    private static String counts(Delta delta) {
        return "SELECT sum(CASE WHEN %1$s > 0 THEN 1 END), 0, -sum(CASE WHEN %1$s < 0 THEN %2$s END) FROM %3$s"
                .formatted(NET, Delta.SIGN, delta.all());
    }

    /** An index on the images keeps this linear when many rows share a column. A mirror's part may read its source. */
    private void deleteByImage(Delta delta, boolean withinPart) {
        Dialect dialect = program.dialect();
        String images = "SELECT DISTINCT %s AS %s FROM %s AS _lost WHERE %s = -1";
        String query = images.formatted(dialect.image(compared, "_lost"), IMAGE.name(), delta.all(), Delta.SIGN);
        String lost = program.filled("note the rows that left", "lost", query, List.of(IMAGE));
        String isLost = dialect.image(compared, Merge.OLD) + " IN (SELECT " + IMAGE.name() + " FROM " + lost + ")";
        program.ifAny(lost, () -> {
            for (String inPart : withinPart ? part : Part.EVERYTHING.conditions()) {
                program.add("delete rows that left", dialect.delete(table, inPart + " AND " + isLost));
            }
        });
    }

    private boolean hasRowId() {
        return program.dialect().hasRowId(columns);
    }

    private static Column stored(Column id) {
        return id.named(new Name("_incremental_own_" + id.name()));
    }
}

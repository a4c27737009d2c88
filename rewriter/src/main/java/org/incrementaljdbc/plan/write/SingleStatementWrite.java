package org.incrementaljdbc.plan.write;

import static java.util.stream.Collectors.joining;
import static org.incrementaljdbc.dialect.SingleStatementDialect.SIGN;

import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.dialect.SingleStatementDialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.plan.program.Guard;
import org.incrementaljdbc.plan.program.Instruction;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.TableName;

/**
 * Writes a difference in one statement.
 *
 * @param partitionBy empty unless that may overwrite whole partitions
 */
record SingleStatementWrite(ProgramBuilder program, SingleStatementDialect dialect, List<Column> partitionBy) {
    private static final String STEP = "write the difference";

    /** The difference is staged first, since one statement gives only one count. */
    void ofKeys(Merge merge) {
        Match key = merge.key();
        String on = key.on(key.arms().get(0), Merge.OLD, Merge.NEW);
        KeyedDifference rows = KeyedDifference.of(merge);
        String query =
                rows.withGone(rows.joined(key.in(Merge.OLD, merge.fresh()).subList(0, 1), false), merge.deletes());
        String difference = program.filled("compare them with the table", "difference", query, key.columns());
        ofSigned(merge.table(), merge.columns(), difference, on, near(difference, key.columns()) + on, merge.updated());
    }

    /** For a work table of rows to insert, update and delete. {@code narrowed} is {@code on} with what spares reading. */
    void ofSigned(
            TableName table, List<Column> columns, String changes, String on, String narrowed, List<Column> updated) {
        String counts = Stream.of(1, 0, -1)
                .map(sign -> "count(CASE WHEN " + SIGN + " = " + sign + " THEN 1 END)")
                .collect(joining(", ", "SELECT ", " FROM " + changes));
        program.ifAny(
                new Guard.Writes(counts),
                () -> write(table, columns, changes, on, dialect.exchange(table, columns, changes, narrowed, updated)));
    }

    /** Every copy of a lost row goes, so the delta must list those that stay as gained. */
    void ofWholeRows(TableName table, Delta delta) {
        List<Column> columns = delta.columns();
        String changes = """
                (SELECT %1$s, %2$s FROM (
                  SELECT _all.*, row_number() OVER (PARTITION BY %1$s, %3$s ORDER BY %1$s) AS _incremental_place FROM %4$s AS _all
                ) AS _ranked WHERE %1$s = 1 OR _incremental_place = 1)""".formatted(SIGN, dialect.list(columns), dialect.image(columns, "_all"), delta.all());
        String on = "_new." + SIGN + " = -1 AND " + dialect.identical(columns, Merge.OLD, Merge.NEW);
        write(
                table,
                columns,
                delta.all(),
                on,
                dialect.exchange(table, columns, changes, near(delta.all(), columns) + on, List.of()));
    }

    private void write(TableName table, List<Column> columns, String changes, String on, Operation merge) {
        Step step = Step.of(STEP, merge);
        program.add(
                partitionBy.isEmpty()
                        ? new Instruction.Send(step)
                        : new Instruction.OverwritePartitions(table, columns, changes, on, partitionBy, step));
    }

    private String near(String changes, List<Column> matched) {
        return matched.isEmpty()
                ? ""
                : dialect.withinRange(dialect.qualify(Merge.OLD, matched).get(0), changes, matched.get(0));
    }
}

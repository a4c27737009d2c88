package org.incrementaljdbc.plan.write;

import java.util.List;
import java.util.function.UnaryOperator;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.query.Column;

/** Sets aside the rows that the table already has, which are most, so that the statements of a merge need not each read them. */
record UnchangedRowFilter(ProgramBuilder program) {
    /** Whether one join over both sides finds the difference. */
    boolean joinsOnce(List<Column> key) {
        return program.dialect().hasFullJoin()
                && !key.isEmpty()
                && key.stream().allMatch(column -> column.type().isSortable());
    }

    /** Merges only the rows that differ. One statement finds them and those that left, so both are of one moment. */
    void merge(Merge merge, Part part) {
        Dialect dialect = program.dialect();
        Match key = merge.key();
        KeyedDifference difference = KeyedDifference.of(merge);
        String query = joinsOnce(key.columns())
                ? difference.joined(part.conditions(), !merge.deletes().isEmpty())
                : difference.withGone(difference.searched(), merge.deletes());
        String rows = program.filled("find the rows that differ from the table", "difference", query, key.columns());
        UnaryOperator<String> signed = sign ->
                "(SELECT %s FROM %s WHERE %s %s)".formatted(dialect.list(merge.columns()), rows, Delta.SIGN, sign);
        String written = signed.apply(">= 0");
        String gone = signed.apply("< 0");
        if (!merge.deletes().isEmpty()) {
            List<String> deletes = new Part(key.in(Merge.OLD, gone)).lackedBy(key, written);
            program.ifAny(gone, () -> program.add(dialect.deletes(merge.of(written, deletes, false))));
        }
        boolean allDiffer = key.arms().size() == 1 && part.holdsEveryMatch(key);
        if (allDiffer && dialect.probesIndexes() && joinsOnce(key.columns())) {
            // The signs already tell new rows from changed ones.
            program.ifAny(rows, () -> {
                program.add(dialect.updates(merge.of(signed.apply("NOT IN (1, -1)"), List.of(), true)));
                program.add(new Step(
                        "insert new rows",
                        dialect.insert(
                                merge.table(), merge.columns(), "SELECT * FROM " + signed.apply("> 0") + " AS _new"),
                        Step.Effect.INSERTS));
            });
        } else {
            program.ifAny(rows, () -> program.add(dialect.merge(merge.of(written, List.of(), allDiffer))));
        }
    }
}

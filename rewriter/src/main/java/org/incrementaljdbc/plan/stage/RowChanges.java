package org.incrementaljdbc.plan.stage;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Strategy;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.Netting;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/** The changes of a stage whose query is {@link Linearity linear}, worked out from its inputs' with no look at its table. */
record RowChanges(Target target) {
    /** Whether the stage has a key under which its rows are merged, and the same input always gives the same row. */
    static boolean suit(Target target) {
        return target.policy().keyIsProven() && !target.key().isEmpty() && isSteady(target);
    }

    static boolean isSteady(Target target) {
        return target.policy().strategy() == Strategy.MERGE
                && target.policy().latestBy() == null
                && target.query().unprovable() == null
                && target.steady(all(target)).size() == target.query().columns().size();
    }

    /** With no key, it takes a row id to delete one of several rows that are alike. */
    private boolean canBeWritten() {
        return hasKey()
                ? suit(target) && netting().isPossible()
                : isSteady(target) && target.dialect().hasRowId(target.query().columns());
    }

    boolean hasKey() {
        return target.policy().key() != null;
    }

    /** Whether changes in these inputs can be followed in this way. */
    boolean follow(Set<TableName> changed) {
        return canBeWritten()
                && changed.stream().allMatch(input -> Linearity.of(target).holds(target.root(), input));
    }

    /** A work table with each row that has left, and each that has come. */
    Delta netted(ProgramBuilder program, SqlWriter inputs, Map<TableName, Delta> changes) {
        String rows = netting().of(signed(inputs, changes));
        return delta(
                program.filled("pass the changes through the query", "changes", rows, target.columns(target.key())));
    }

    /** The same as a query, where it reads one table whose changes are netted. A row may leave and come back as it was. */
    Delta unnetted(SqlWriter inputs, Map<TableName, Delta> changes) {
        return delta(SqlWriter.nested(signed(inputs, changes)));
    }

    /** A work table of rows that come and go, some of which may cancel. */
    Delta staged(ProgramBuilder program, SqlWriter inputs, Map<TableName, Delta> changes, List<Column> lookedUpBy) {
        return delta(
                program.filled("pass the changes through the query", "changes", signed(inputs, changes), lookedUpBy));
    }

    private String signed(SqlWriter inputs, Map<TableName, Delta> changes) {
        return new SignedRows(target.dialect(), inputs, changes)
                .of(target.root(), all(target), Column.names(target.query().columns()));
    }

    private Delta delta(String rows) {
        return new Delta(target.dialect(), rows, target.query().columns());
    }

    private Netting netting() {
        return new Netting(target.dialect(), target.collatedColumns());
    }

    private static List<Integer> all(Target target) {
        return IntStream.range(0, target.query().columns().size()).boxed().toList();
    }
}

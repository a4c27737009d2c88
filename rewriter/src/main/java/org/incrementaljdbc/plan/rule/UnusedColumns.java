package org.incrementaljdbc.plan.rule;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/**
 * Selects a constant for each column of a {@code *} that nothing uses. Logs and mirrors lack such columns, so a stage cannot
 * have them.
 */
final class UnusedColumns implements Rule {
    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        boolean mayBeCut = !block.isRowByRow()
                || !block.subqueries().isEmpty()
                || block.returnsSets()
                || block.items().size() > 1;
        if (!mayBeCut || of(block, stages).isEmpty()) {
            return Optional.empty();
        }
        SqlWriter writer = stages.writer();
        return Optional.of(
                writer.substituting(block, selectList(block, stages) + writer.body(block) + writer.text(block.tail())));
    }

    static List<Expr> of(Select block, Stages stages) {
        return block.starred().stream()
                .filter(i -> Lineage.computedFrom(block, i).stream().anyMatch(stages::isUnread))
                .map(block.outputs()::get)
                .toList();
    }

    /** The block's select list, with each {@code *} written out. */
    static String selectList(Select block, Stages stages) {
        List<Expr> unused = of(block, stages);
        return stages.lists()
                .of(
                        block,
                        output ->
                                unused.contains(output) ? "0" : stages.writer().text(output));
    }
}

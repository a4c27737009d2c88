package org.incrementaljdbc.plan.rule;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.incrementaljdbc.plan.scope.OneRowChange;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/**
 * Makes a block's joined rows a stage, where a value of one row goes into all of them. When that value changes, only what uses it
 * is computed again, and the joins and filters are not.
 *
 * <pre>SELECT id, now() - opened FROM tickets JOIN teams USING (team)
 *
 * stage:  SELECT id, opened FROM tickets JOIN teams USING (team)
 * rest:   SELECT id, (SELECT t FROM clock) - opened FROM stage</pre>
 */
final class RowsBelowOneRow implements Rule {
    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        List<Expr.Subquery> everywhere = OneRowChange.reachingEveryRow(block, stages.dialect());
        Predicate<Expr> stays = expr -> !Collections.disjoint(expr.subqueries(), everywhere);
        if (everywhere.isEmpty()
                || !InputRows.suits(block, stages)
                || block.joinConditions().stream().map(Condition::expr).anyMatch(stays)) {
            return Optional.empty();
        }
        InputRows rows = new InputRows(block, stages);
        SqlWriter writer = rows.writer(stages.writer());
        Map<Boolean, List<Condition>> where =
                block.where().stream().collect(Collectors.partitioningBy(condition -> stays.test(condition.expr())));
        String head = rows.selectList(writer, stays);
        String tail = SqlWriter.where(requireNonNull(where.get(true)).stream()
                        .map(condition -> "(" + writer.text(condition.expr()) + ")")
                        .toList())
                + writer.text(block.clauses().windowing())
                + InputRows.order(block, writer);
        return rows.cut(requireNonNull(where.get(false)))
                .map(stage -> stages.writer().substituting(block, head + "\nFROM " + stage + tail));
    }
}

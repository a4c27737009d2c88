package org.incrementaljdbc.plan.rule;

import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.query.WindowCall;

/**
 * Writes an aggregate over a window of all rows as a scalar subquery, which is then kept like any other.
 *
 * <pre>SELECT id, n / sum(n) OVER () FROM sales
 *
 * becomes:  SELECT id, n / (SELECT sum(n) FROM sales) FROM sales</pre>
 */
final class WindowOverAllRows implements Rule {
    private static final Set<String> AGGREGATES = Set.of("count", "sum", "avg", "min", "max");

    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        if (!InputRows.suits(block, stages)) {
            return Optional.empty();
        }
        SqlWriter writer = stages.writer().writingAliasesOut();
        return WindowCall.in(block).stream()
                .filter(call -> call.window().isEmpty() && AGGREGATES.contains(call.function()))
                .findFirst()
                .map(call -> call.replacedIn(
                        stages.writer(), "(SELECT " + writer.text(Expr.of(call.call())) + writer.body(block) + ")"));
    }
}

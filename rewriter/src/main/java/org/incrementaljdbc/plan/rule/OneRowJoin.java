package org.incrementaljdbc.plan.rule;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/**
 * Writes the columns of a joined query of exactly one row as scalar subqueries, so that a change in it affects only the rows to
 * which it makes a difference.
 *
 * <pre>SELECT id FROM scores, (SELECT avg(points) AS middle FROM scores) m WHERE points > m.middle
 *
 * stage:  SELECT avg(points) AS middle FROM scores
 * rest:   SELECT id FROM scores, (SELECT 1) m WHERE points > (SELECT middle FROM stage)</pre>
 */
final class OneRowJoin implements Rule {
    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        // An engine may not take a subquery in an ON, or in the arguments of a table function.
        Set<From.Item> joinedOn = Stream.concat(
                        block.joinConditions().stream().flatMap(condition -> condition.expr().items().stream()),
                        block.items().stream()
                                .flatMap(item -> item.uses().stream())
                                .map(Ref::item))
                .collect(Collectors.toSet());
        return block.items().stream()
                .filter(item -> StageCatalog.hasOneRow(item.rel())
                        && block.items().size() > 1
                        && !block.mayLack(item)
                        && !item.picked()
                        && !joinedOn.contains(item)
                        && stages.canCut(item.rel())
                        && InputRows.suits(block, stages))
                .flatMap(item -> cut(block, item, stages).stream())
                .findFirst();
    }

    private static Optional<SqlWriter> cut(Select block, From.Item item, Stages stages) {
        Dialect dialect = stages.dialect();
        return stages.cutNumbered(
                        stages.writer().query(item.rel()), item.columns().size())
                .map(stage -> {
                    SqlWriter writer = stages.writer()
                            .writingAliasesOut()
                            .replacing(piece -> piece instanceof Expr.Reference column
                                            && column.ref().item().equals(item)
                                    ? "(SELECT %s.%s FROM %s)"
                                            .formatted(
                                                    Stages.ALIAS,
                                                    dialect.quote(SelectLists.column(
                                                            column.ref().index())),
                                                    stage)
                                    : null);
                    return stages.writer()
                            .substituting(
                                    block,
                                    stages.lists().of(block, writer::text)
                                            + writer.body(
                                                    block,
                                                    Map.of(
                                                            item,
                                                            "(SELECT 1 AS _incremental_"
                                                                    + block.items()
                                                                            .indexOf(item) + ")"))
                                            + writer.text(block.clauses().windowing())
                                            + InputRows.order(block, writer));
                });
    }
}

package org.incrementaljdbc.plan.rule;

import static java.util.stream.Collectors.toSet;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/**
 * Wraps in {@code coalesce} the columns of a derived table that a subquery is matched with, in a block with a window. MariaDB 10.11
 * can otherwise return no rows, once the derived table is merged into the block, as one that only reads a stage is.
 */
final class SubqueryBesideWindow implements Rule {
    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        if (!stages.dialect().prefersIn() || block.windows().isEmpty()) {
            return Optional.empty();
        }
        Set<Ref> atRisk = block.where().stream()
                .flatMap(SubqueryBesideWindow::matched)
                .flatMap(value -> value.column().stream())
                .filter(ref -> block.items().contains(ref.item())
                        && ref.item().rel() instanceof Select
                        && !stages.readsSource(ref.item().rel()))
                .collect(toSet());
        SqlWriter writer = stages.writer();
        SqlWriter wrapping =
                writer.replacing(piece -> piece instanceof Expr.Reference column && atRisk.contains(column.ref())
                        ? "coalesce(" + column.written() + ")"
                        : null);
        return Optional.of(block)
                .filter(any -> !atRisk.isEmpty())
                .map(any -> writer.substituting(
                        block, writer.text(block.head()) + wrapping.body(block) + writer.text(block.tail())));
    }

    private static Stream<Expr> matched(Condition condition) {
        Stream<Expr> correlated = condition.expr().subqueries().stream()
                .flatMap(subquery -> Lineage.blocks(subquery.rel()).stream())
                .flatMap(inner -> inner.where().stream())
                .flatMap(inner -> inner instanceof Condition.Equality equality
                        ? Stream.of(equality.left(), equality.right())
                        : Stream.empty());
        return condition instanceof Condition.Membership in
                ? Stream.concat(Stream.of(in.value()), correlated)
                : correlated;
    }
}

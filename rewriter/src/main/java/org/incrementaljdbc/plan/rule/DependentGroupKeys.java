package org.incrementaljdbc.plan.rule;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.GroupRewriter;
import org.incrementaljdbc.query.Ordering;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.query.Tail;

/**
 * Adds to GROUP BY the columns that follow from it. An engine lets {@code GROUP BY c.id} select {@code c.name} because of a primary
 * key, which stages and changes do not have.
 */
final class DependentGroupKeys implements Rule {
    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        List<Expr> groupKeys = block.groupKeys();
        if (groupKeys == null || groupKeys.isEmpty() || block.grouping() != null || !stages.canCut(block)) {
            return Optional.empty();
        }
        SqlWriter writer = stages.writer();
        GroupRewriter rewriter = new GroupRewriter(writer, block, key -> "0", call -> "0");
        List<Ref> dependent = Stream.of(
                        block.outputs().stream(),
                        block.having().stream().map(Condition::expr),
                        block.ordering().keys().stream().map(Ordering.Key::expr))
                .flatMap(Function.identity())
                .filter(expr -> rewriter.expression(expr).isEmpty())
                .flatMap(expr -> expr.pieces().stream())
                .flatMap(piece -> piece instanceof Expr.Reference column ? Stream.of(column.ref()) : Stream.empty())
                .filter(ref ->
                        block.items().contains(ref.item()) && !Expr.of(ref).isAmong(groupKeys))
                .distinct()
                .toList();
        if (dependent.isEmpty()
                || !dependent.stream().allMatch(ref -> ref.column().type().isSortable())
                || !stages.keys()
                        .determines(
                                block,
                                groupKeys,
                                dependent.stream().map(Expr::of).toList())) {
            return Optional.empty();
        }
        Tail tail = block.clauses();
        return Optional.of(writer.substituting(
                block,
                writer.text(block.head())
                        + writer.body(block)
                        + writer.text(tail.groupBy())
                        + dependent.stream()
                                .map(ref -> ", " + writer.qualified(ref))
                                .collect(joining())
                        + Stream.of(tail.having(), tail.windowing(), tail.order())
                                .map(writer::text)
                                .collect(joining())));
    }
}

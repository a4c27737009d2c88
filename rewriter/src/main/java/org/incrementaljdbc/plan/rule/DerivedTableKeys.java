package org.incrementaljdbc.plan.rule;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/**
 * Has a derived table under an aggregate select the keys of its rows too, so that {@link RowsBelowAggregate} can recompute them
 * one by one.
 */
final class DerivedTableKeys implements Rule {
    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        if (block.groupKeys() == null
                || !stages.canCut(block)
                || block.expressions().stream().anyMatch(expr -> expr.has(Expr.Trait.WHOLE_ROW))
                || block.head().shape().matches("(?s)(.*[,.]|select( distinct)?) ?\\*.*")) {
            return Optional.empty();
        }
        return block.items().stream()
                .filter(item -> !item.renames()
                        && stages.inputsOf(item.rel()).stream()
                                .anyMatch(input -> !stages.linearity().holds(item.rel(), input)))
                .flatMap(item -> item.rel() instanceof Select inner ? withKeys(inner, stages).stream() : Stream.empty())
                .findFirst();
    }

    private static Optional<SqlWriter> withKeys(Select inner, Stages stages) {
        List<Expr> missing = stages.rowKeys(inner).stream()
                .filter(key -> !key.isAmong(inner.outputs()))
                .toList();
        if (!inner.isRowByRow()
                || inner.returnsSets()
                || missing.isEmpty()
                || stages.keys().derive(inner).isPresent()) {
            return Optional.empty();
        }
        SqlWriter writer = stages.writer();
        String more = IntStream.range(0, missing.size())
                .mapToObj(i -> ", " + writer.text(missing.get(i)) + " AS _incremental_id_"
                        + (inner.outputs().size() + i))
                .collect(joining());
        return Optional.of(writer.substituting(
                inner, writer.text(inner.head()) + more + writer.body(inner) + writer.text(inner.tail())));
    }
}

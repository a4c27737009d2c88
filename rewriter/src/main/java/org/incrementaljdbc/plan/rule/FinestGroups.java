package org.incrementaljdbc.plan.rule;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Name;

/**
 * Makes the finest grouping a stage, for ROLLUP, CUBE, GROUPING SETS and aggregates of DISTINCT values. The block then combines
 * the stage's figures.
 *
 * <pre>SELECT shop, count(DISTINCT buyer), sum(n) FROM sales GROUP BY shop
 *
 * stage:  SELECT shop, buyer, sum(n) AS s FROM sales GROUP BY 1, 2
 * rest:   SELECT shop, count(buyer), sum(s) FROM stage GROUP BY shop</pre>
 */
final class FinestGroups implements Rule {
    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        List<Expr> groupKeys = block.groupKeys();
        List<Expr.Aggregate> ofValues =
                block.aggregates().stream().filter(Figures::needsValues).toList();
        if (groupKeys == null
                || (block.grouping() == null && (ofValues.isEmpty() || !stages.cutsForSpeed()))
                || !stages.canCut(block)
                || isOverFinestGroups(block, stages)) {
            return Optional.empty();
        }
        Figures figures = new Figures(block, stages);
        if (!figures.coverEveryCall()) {
            return Optional.empty();
        }
        StageColumns columns = new StageColumns(stages.dialect());
        List<String> keys =
                groupKeys.stream().map(key -> columns.add("key", key)).toList();
        long arguments = ofValues.stream()
                .map(call -> columns.add("key", figures.argument(call)))
                .distinct()
                .count();
        int keyCount = columns.size();
        Figures.countRows(columns);
        // With one argument and one grouping, the stage has each value once in each group.
        String distinct = arguments == 1 && block.grouping() == null ? "" : "DISTINCT ";
        return GroupedRest.over(
                block,
                stages,
                keys,
                call -> Figures.needsValues(call)
                        ? call.function() + "(" + distinct + columns.add("key", figures.argument(call)) + ")"
                        : figures.value(call, columns, true),
                true,
                () -> stages.cutTotals(columns.over(block, keyCount), false));
    }

    /** Whether grouping the block's rows more finely would leave them as they are. */
    private static boolean isOverFinestGroups(Select block, Stages stages) {
        Set<Name> grouped = Stream.concat(
                        requireNonNull(block.groupKeys()).stream(),
                        block.aggregates().stream()
                                .filter(Figures::needsValues)
                                .flatMap(call -> call.arguments().stream()))
                .flatMap(expr -> expr.column().stream())
                .map(ref -> ref.column().name())
                .collect(toSet());
        return stages.onlyStageOf(block)
                .filter(stage -> stage.keys().stream().anyMatch(grouped::containsAll))
                .isPresent();
    }
}

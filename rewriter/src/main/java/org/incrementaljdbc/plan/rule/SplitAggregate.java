package org.incrementaljdbc.plan.rule;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/**
 * Makes a block's groups a stage, and leaves a filter and a projection over it. That shows a group key that is not selected, puts
 * windows, joins and further groups over few rows, and lets counts and sums be kept by adding and subtracting.
 *
 * <pre>SELECT md5(shop), avg(n) FROM sales GROUP BY shop HAVING max(n) > 1
 *
 * stage:  SELECT shop AS k, count(*) AS c, sum(n) AS s, max(n) AS m FROM sales GROUP BY 1
 * rest:   SELECT md5(k), s / c FROM stage WHERE m > 1</pre>
 */
final class SplitAggregate implements Rule {
    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        List<Expr> groupKeys = block.groupKeys();
        if (groupKeys == null || block.grouping() != null || !stages.canCut(block)) {
            return Optional.empty();
        }
        AggregateParts figures = new AggregateParts(block, stages);
        boolean hasFigures = figures.coverEveryCall() && !figures.hasDistinct();
        boolean isNeeded = !isOnTop || !standsAlone(block, groupKeys);
        if (!isNeeded && !(hasFigures && stages.cutsForSpeed())) {
            return Optional.empty();
        }
        StageColumns columns = new StageColumns(stages.dialect());
        List<String> keys =
                groupKeys.stream().map(key -> columns.add("key", key)).toList();
        int keyCount = columns.size();
        AggregateParts.countRows(columns);
        Function<Expr.Aggregate, String> value =
                call -> hasFigures ? figures.value(call, columns, false) : columns.add("value", figures.text(call));
        return GroupedRest.over(
                block,
                stages,
                keys,
                value,
                false,
                () -> hasFigures
                        ? stages.cutTotals(columns.over(block, keyCount), !isNeeded)
                        : stages.cutWhole(columns.over(block, keyCount)));
    }

    /** Whether the block's own rows can be recomputed group by group. */
    private static boolean standsAlone(Select block, List<Expr> groupKeys) {
        return block.windows().isEmpty()
                && !block.isLimited()
                && !block.distinct()
                && groupKeys.stream().allMatch(key -> key.isAmong(block.outputs()))
                && !block.head().has(Expr.Trait.SUBQUERY)
                && !block.tail().has(Expr.Trait.SUBQUERY);
    }
}

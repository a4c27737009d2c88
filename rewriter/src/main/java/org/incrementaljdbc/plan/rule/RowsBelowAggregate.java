package org.incrementaljdbc.plan.rule;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/**
 * Makes the rows that go into an aggregate a stage, where a change could otherwise be followed only by reading large groups again.
 * The stage is recomputed by the sources' own keys, and its changes can be added and subtracted.
 *
 * <pre>SELECT status, count(*) FROM orders o WHERE EXISTS (SELECT FROM lines WHERE order_id = o.id) GROUP BY status
 *
 * stage:  SELECT id, status FROM orders o WHERE EXISTS (SELECT FROM lines WHERE order_id = o.id)
 * rest:   SELECT status, count(*) FROM stage GROUP BY status</pre>
 */
final class RowsBelowAggregate implements Rule {
    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        List<Expr> groupKeys = block.groupKeys();
        if (groupKeys == null
                || !stages.canCut(block)
                || block.expressions().stream().anyMatch(expr -> expr.has(Expr.Trait.WHOLE_ROW))
                || !pays(block, groupKeys, stages)) {
            return Optional.empty();
        }
        StageColumns columns = new StageColumns(stages.dialect());
        stages.rowKeys(block).forEach(key -> columns.add("id", key));
        List<String> keys =
                groupKeys.stream().map(key -> columns.add("key", key)).toList();
        return GroupedRest.over(
                block,
                stages,
                keys,
                call -> over(columns, call, block, stages),
                true,
                () -> stages.cut(columns.over(block, 0)));
    }

    private static boolean pays(Select block, List<Expr> groupKeys, Stages stages) {
        // Subqueries in the select list and in HAVING see the groups, and not the rows.
        List<Expr> ofRows = Stream.of(
                        groupKeys.stream(),
                        block.aggregates().stream()
                                .filter(Expr.Aggregate::isPlain)
                                .map(call -> new Expr(call.pieces(), "", Set.of())),
                        Stream.concat(block.where().stream(), block.joinConditions().stream())
                                .map(Condition::expr))
                .flatMap(Function.identity())
                .toList();
        boolean hasSubquery = ofRows.stream()
                .flatMap(expr -> expr.subqueries().stream())
                .anyMatch(subquery -> !stages.inputsOf(subquery.rel()).isEmpty());
        List<From.Item> nonlinear = block.items().stream()
                .filter(item -> stages.inputsOf(item.rel()).stream()
                        .anyMatch(input -> !stages.linearity().holds(block, item, input)))
                .toList();
        boolean isLinear = !hasSubquery && nonlinear.isEmpty();
        if (groupKeys.isEmpty() || block.grouping() != null) {
            // With no group to read again, the rest reads the stage in place of the sources.
            return !isLinear || (readsSource(block, stages) && !isKeptWithoutRows(block, stages));
        }
        if (!groupKeys.stream().allMatch(Lineage::isTraceable)) {
            return true;
        }
        boolean readsOneRow = ofRows.stream()
                .flatMap(expr -> expr.subqueries().stream())
                .anyMatch(subquery -> stages.canCut(subquery.rel()));
        return readsOneRow
                || (stages.cutsForSpeed()
                        && (hasSubquery || !nonlinear.stream().allMatch(item -> isLookup(block, item, stages)))
                        && !hasSmallGroups(block, groupKeys, stages));
    }

    private static boolean readsSource(Select block, Stages stages) {
        return block.items().stream().anyMatch(item -> stages.readsSource(item.rel()));
    }

    private static boolean isKeptWithoutRows(Select block, Stages stages) {
        AggregateParts figures = new AggregateParts(block, stages);
        return figures.coverEveryCall()
                && (block.grouping() != null
                        || figures.hasDistinct()
                        || (figures.areExact() && stages.seesEveryInput(block)));
    }

    /** Whether the item is a table that an outer join looks up by its key. Such tables are mostly small, and seldom change. */
    private static boolean isLookup(Select block, From.Item item, Stages stages) {
        Set<Integer> joined = block.joinConditions().stream()
                .filter(Condition.Equality.class::isInstance)
                .flatMap(condition -> condition.expr().refs().stream())
                .filter(ref -> ref.item().equals(item))
                .map(Ref::index)
                .collect(toSet());
        return item.rel().isRowByRowThroughout() && stages.keys().isKey(item.rel(), joined);
    }

    /** Whether each group has one row of some item, as when orders are grouped by their customer's key. */
    private static boolean hasSmallGroups(Select block, List<Expr> groupKeys, Stages stages) {
        return block.items().stream()
                .filter(item -> !block.mayLack(item))
                .anyMatch(item -> stages.keys()
                        .isKey(
                                item.rel(),
                                groupKeys.stream()
                                        .flatMap(key -> key.column().stream())
                                        .filter(ref -> ref.item().equals(item))
                                        .map(Ref::index)
                                        .collect(toSet())));
    }

    /** The call over the stage. A plain call's arguments are computed in the stage, and of any other call only the columns. */
    private static String over(StageColumns columns, Expr.Aggregate call, Select block, Stages stages) {
        SqlWriter writer = stages.writer();
        if (!call.isPlain()) {
            return writer.writingAliasesOut()
                    .replacing(piece -> piece instanceof Expr.Reference column
                                    && block.items().contains(column.ref().item())
                            ? columns.add("value", writer.qualified(column.ref()))
                            : null)
                    .text(new Expr(call.pieces(), "", Set.of()));
        }
        String filter = call.filter() == null ? null : writer.standalone(call.filter());
        String arguments = call.arguments().stream()
                .map(argument -> {
                    if (argument.refs().isEmpty() && !argument.has(Expr.Trait.SUBQUERY)) {
                        return writer.text(argument);
                    }
                    // The filter may be what keeps the argument from failing.
                    return filter == null
                            ? columns.add("value", argument)
                            : columns.add(
                                    "value", "CASE WHEN " + filter + " THEN " + writer.standalone(argument) + " END");
                })
                .collect(joining(", "));
        return call.function() + "(" + (call.distinct() ? "DISTINCT " : "") + arguments + ")"
                + (filter == null ? "" : " FILTER (WHERE " + columns.add("filter", "(" + filter + ")") + ")");
    }
}

package org.incrementaljdbc.plan.rule;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Name;

/**
 * Makes a finer grouping a stage, whose figures the block then combines. That serves ROLLUP, CUBE and GROUPING SETS, aggregates of
 * DISTINCT values, and keys with several spellings, such as 'a' and 'A' under a collation: each spelling gets its own count.
 *
 * <pre>SELECT shop, count(DISTINCT buyer), sum(n) FROM sales GROUP BY shop
 *
 * stage: SELECT shop, buyer, sum(n) AS s FROM sales GROUP BY 1, 2
 * rest:  SELECT shop, count(buyer), sum(s) FROM stage GROUP BY shop</pre>
 */
final class FinestGroups implements Rule {
    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        List<Expr> groupKeys = block.groupKeys();
        if (groupKeys == null
                || (block.grouping() == null && !stages.cutsForSpeed())
                || !stages.canCut(block)
                || isOverFinestGroups(block, stages)) {
            return Optional.empty();
        }
        List<Expr.Aggregate> ofValues =
                block.aggregates().stream().filter(AggregateParts::needsValues).toList();
        boolean isFiner = block.grouping() != null || !ofValues.isEmpty();
        List<String> spellings = spellings(
                block,
                Stream.concat(
                                groupKeys.stream(),
                                ofValues.stream().map(call -> call.arguments().get(0)))
                        .toList(),
                stages);
        if (!isFiner && spellings.isEmpty()) {
            return Optional.empty();
        }
        AggregateParts figures = new AggregateParts(block, stages);
        if (!figures.coverEveryCall() || !(isFiner || figures.areExact())) {
            return Optional.empty();
        }
        StageColumns columns = new StageColumns(stages.dialect());
        List<String> keys =
                groupKeys.stream().map(key -> columns.add("key", key)).toList();
        long arguments = ofValues.stream()
                .map(call -> columns.add("key", figures.argument(call)))
                .distinct()
                .count();
        spellings.forEach(spelling -> columns.add("spelling", spelling));
        int keyCount = columns.size();
        AggregateParts.countRows(columns);
        // With one argument and one grouping, the stage has each value once in each group.
        String distinct = arguments == 1 && block.grouping() == null && spellings.isEmpty() ? "" : "DISTINCT ";
        return GroupedRest.over(
                block,
                stages,
                keys,
                call -> AggregateParts.needsValues(call)
                        ? call.function() + "(" + distinct + columns.add("key", figures.argument(call)) + ")"
                        : figures.value(call, columns, true),
                true,
                () -> spellings.isEmpty()
                        ? stages.cutTotals(columns.over(block, keyCount), false)
                        : stages.cutSpelledTotals(columns.over(block, keyCount), keyCount, !isFiner));
    }

    /** The spelling of each value that may have several. There are none if one of them cannot be had. */
    private static List<String> spellings(Select block, List<Expr> values, Stages stages) {
        List<Expr> doubtful = values.stream()
                .filter(value -> !Lineage.type(value).hasOneSpelling())
                .toList();
        boolean isFiltered =
                block.aggregates().stream().anyMatch(call -> AggregateParts.needsValues(call) && call.filter() != null);
        if (doubtful.isEmpty() || isFiltered || !stages.seesEveryInput(block)) {
            return List.of();
        }
        List<String> texts = doubtful.stream()
                .map(value -> value.column()
                        .map(stages.writer()::qualified)
                        .orElseGet(() -> stages.writer().standalone(value)))
                .toList();
        List<SqlType> types = stages.collatedTypes(block, texts);
        List<Optional<String>> spellings = IntStream.range(0, texts.size())
                .filter(i -> !types.get(i).hasOneSpelling())
                .mapToObj(i -> stages.dialect()
                        .spelling(texts.get(i), types.get(i))
                        .filter(any -> types.get(i).isSortable()))
                .toList();
        return spellings.stream().allMatch(Optional::isPresent)
                ? spellings.stream().flatMap(Optional::stream).toList()
                : List.of();
    }

    private static boolean hasSpellings(Relation stage) {
        return stage.columns().stream().anyMatch(column -> column.name().text().startsWith("spelling_"));
    }

    /** Whether grouping the block's rows more finely would leave them as they are. */
    private static boolean isOverFinestGroups(Select block, Stages stages) {
        Set<Name> grouped = Stream.concat(
                        requireNonNull(block.groupKeys()).stream(),
                        block.aggregates().stream()
                                .filter(AggregateParts::needsValues)
                                .flatMap(call -> call.arguments().stream()))
                .flatMap(expr -> expr.column().stream())
                .map(ref -> ref.column().name())
                .collect(toSet());
        return stages.onlyStageOf(block)
                .filter(stage -> hasSpellings(stage) || stage.keys().stream().anyMatch(grouped::containsAll))
                .isPresent();
    }
}

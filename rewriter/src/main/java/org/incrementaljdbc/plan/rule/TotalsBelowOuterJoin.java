package org.incrementaljdbc.plan.rule;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.LeftJoin;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Operands;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the optional side of a LEFT JOIN before the join. Its totals are kept by adding and subtracting, and the join to them is
 * a lookup, so no group is read again.
 *
 * <pre>SELECT shops.id, count(sales.id) FROM shops LEFT JOIN sales ON sales.shop = shops.id GROUP BY shops.id
 *
 * stage: SELECT shop, count(id) AS n FROM sales GROUP BY shop
 * rest:  SELECT shops.id, coalesce(stage.n, 0) FROM shops LEFT JOIN stage ON stage.shop = shops.id</pre>
 */
final class TotalsBelowOuterJoin implements Rule {
    /** The words of an expression that cannot fail where its columns are NULL, with {@code #} for a column. */
    private static final Pattern NEVER_FAILS = Pattern.compile(
            "(?: ?(?:#\\S+|'[^']*'|[/%] [1-9][\\d.]*|[-+*(),<=>!\\d.]|(?:case|when|then|else|end|and|or|not|in|is|null|true|false|i?like|between|coalesce|date|timestamp)\\b))*+");

    private static final Pattern COMPARES = Pattern.compile("[<=>!]+|(in|not|is|i?like|between)\\b.*");

    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        if (block.groupKeys() == null
                || block.grouping() != null
                || !stages.cutsForSpeed()
                || !stages.canCut(block)
                || !stages.linearity().followsLookups(block)
                || block.expressions().stream().anyMatch(expr -> expr.has(Expr.Trait.WHOLE_ROW))) {
            return Optional.empty();
        }
        return block.items().stream()
                .flatMap(item -> LeftJoin.to(item, block).stream())
                .filter(join -> pays(join, block, stages) && isOnlyAddedUp(join, block))
                .flatMap(join -> cut(join, block, stages).stream())
                .findFirst();
    }

    private static boolean pays(LeftJoin join, Select block, Stages stages) {
        Rel rel = join.item().rel();
        List<TableName> inputs = stages.inputsOf(rel);
        return stages.readsSource(rel)
                && !join.matches().isEmpty()
                && inputs.stream().allMatch(input -> stages.linearity().holds(rel, input))
                && !inputs.stream().allMatch(input -> stages.linearity().holds(block, join.item(), input));
    }

    /** Whether the aggregates are all of the item, and nothing else but its ON names it. */
    private static boolean isOnlyAddedUp(LeftJoin join, Select block) {
        Set<From.Item> own = Set.of(join.item());
        return join.columnsElsewhere(block, requireNonNull(block.groupKeys())).isEmpty()
                && join.join().on().stream()
                        .allMatch(condition -> join.match(condition).isPresent()
                                || own.containsAll(condition.expr().items())
                                || !condition.expr().items().contains(join.item()))
                && block.aggregates().stream()
                        .flatMap(call -> Stream.concat(call.arguments().stream(), Stream.ofNullable(call.filter())))
                        .allMatch(expr -> own.containsAll(expr.items()) && canBePadded(expr));
    }

    /** Whether NULLs can be written for its columns. Those have no collation, so text may only be compared. */
    private static boolean canBePadded(Expr expr) {
        Operands words = new Operands(expr.pieces());
        return expr.column().isPresent()
                || (expr.isScalar()
                        && NEVER_FAILS.matcher(words.text()).matches()
                        && IntStream.range(0, words.size())
                                .allMatch(i -> words.piece(i) instanceof Expr.Verbatim
                                        || (words.piece(i) instanceof Expr.Reference column
                                                && (column.ref().column().type().isNumber()
                                                        || COMPARES.matcher(words.word(i + 1))
                                                                .matches()))));
    }

    private static Optional<SqlWriter> cut(LeftJoin join, Select block, Stages stages) {
        SqlWriter writer = stages.writer();
        Dialect dialect = stages.dialect();
        From.Item item = join.item();
        AggregateParts figures = new AggregateParts(block, stages);
        if (!figures.coverEveryCall() || figures.hasDistinct() || !figures.areExact()) {
            return Optional.empty();
        }
        StageColumns totals = StageColumns.joined(
                dialect, dialect.quote(item.alias()), block.items().indexOf(item));
        List<String> on = new ArrayList<>();
        List<String> filters = new ArrayList<>();
        for (Condition condition : join.join().on()) {
            Optional<LeftJoin.Match> match = join.match(condition);
            if (match.isPresent()) {
                on.add(totals.add("key", writer.qualified(match.get().own())) + " = "
                        + writer.qualified(match.get().other()));
            } else {
                (condition.expr().items().contains(item) ? filters : on).add(writer.qualified(condition.expr()));
            }
        }
        int keyCount = totals.size();
        String isMissing = AggregateParts.countRows(totals) + " IS NULL";

        StageColumns joined = new StageColumns(dialect);
        List<String> keys = requireNonNull(block.groupKeys()).stream()
                .map(key -> joined.add("key", key))
                .toList();
        SqlWriter padded = writer.replacing(piece -> piece instanceof Expr.Reference column
                ? dialect.cast("NULL", column.ref().column().type())
                : null);
        boolean groupsAgain = !hasOneRowInEachGroup(join, block, stages);
        return GroupedRest.over(
                block,
                stages,
                keys,
                call -> figures.value(
                        call,
                        (function, argument) -> {
                            String total = totals.add(function, function + "(" + argument.apply(writer) + ")");
                            return joined.add(
                                    function,
                                    orPadded(
                                            function,
                                            total,
                                            isMissing,
                                            isOfColumn(call) ? null : argument.apply(padded),
                                            dialect));
                        },
                        groupsAgain),
                groupsAgain,
                () -> stages.cutTotals(
                                totals.over("\nFROM " + writer.from(item) + SqlWriter.where(filters), keyCount), true)
                        .map(stage -> writer.writingAliasesOut()
                                .body(
                                        block,
                                        Map.of(item, Stages.table(stage)),
                                        any -> join.rewrite(any, From.Kind.LEFT, on)))
                        .map(body -> SqlWriter.nested(joined.over(body, 0)) + " AS " + Stages.ALIAS));
    }

    private static boolean isOfColumn(Expr.Aggregate call) {
        return call.filter() == null && call.arguments().get(0).column().isPresent();
    }

    /**
     * A figure of the rows that one row on the left is joined to. With no match, that is a row of NULLs.
     *
     * @param padded the figure's argument for that row; null if it is known to be NULL
     */
    private static String orPadded(
            String function, String total, String isMissing, @Nullable String padded, Dialect dialect) {
        if (padded == null) {
            return function.equals("count") ? "coalesce(" + total + ", 0)" : total;
        }
        String value = !function.equals("count")
                ? padded
                : padded.equals("*")
                        ? "1"
                        : "CASE WHEN %s THEN 0 ELSE 1 END"
                                .formatted(dialect.isNull("(" + padded + ")", SqlType.UNKNOWN));
        return "CASE WHEN %s THEN %s ELSE %s END".formatted(isMissing, value, total);
    }

    private static boolean hasOneRowInEachGroup(LeftJoin join, Select block, Stages stages) {
        List<From.Item> others =
                block.items().stream().filter(item -> !item.equals(join.item())).toList();
        return !block.isOneGroup()
                && join.matches().stream()
                        .allMatch(match -> Lineage.type(match.own()).comparesLike(Lineage.type(match.other())))
                && stages.keys().determinesRowsOf(others, block, requireNonNull(block.groupKeys()));
    }
}

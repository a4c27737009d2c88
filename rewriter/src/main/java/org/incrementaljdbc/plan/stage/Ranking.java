package org.incrementaljdbc.plan.stage;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Operands;
import org.incrementaljdbc.query.Ordering;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlType;

/**
 * How a query keeps only the first rows of each partition: by DISTINCT ON, or by a filter on {@code row_number()} or {@code rank()}.
 *
 * @param block the one that ranks
 * @param order the first keys of its order, as far as the query shows them
 * @param count a row with this many ahead of it is not kept
 */
record Ranking(Select block, List<Expr> partition, List<Ordering.Key> order, long count) {
    private static final Pattern CALL =
            Pattern.compile("(?:row_number|rank) \\( \\) over \\( partition by .* order by ([^()]*) \\)");
    private static final Pattern SORT_KEY = Pattern.compile("(#\\S+)((?: asc| desc)?(?: nulls (?:first|last))?)");
    private static final Pattern BOUND = Pattern.compile("#\\S+ (?:<|<=|=) (\\d{1,9})");

    /** A filter lets no greater value through. */
    private record Bound(Expr value, long most) {}

    /** Empty unless the query is of that kind, and these of its columns are the partition. */
    static Optional<Ranking> of(Select query, List<Integer> partition) {
        return find(query, partition, query.outputs(), List.of());
    }

    /**
     * Goes down through filters and projections to the block that ranks.
     *
     * @param shown each of the query's columns, in this block's terms
     * @param bounds those of the filters above, likewise
     */
    private static Optional<Ranking> find(Select block, List<Integer> partition, List<Expr> shown, List<Bound> bounds) {
        if (!block.subqueries().isEmpty()
                || block.returnsSets()
                || block.groupKeys() != null
                || block.distinct()
                || block.isLimited()) {
            return Optional.empty();
        } else if (block.windows().size() == 1) {
            return in(block, partition.stream().map(shown::get).toList(), shown, bounds);
        } else if (block.isRowByRow() && block.from() instanceof From.Item item && item.rel() instanceof Select inner) {
            UnaryOperator<Expr> below = expr ->
                    expr.column().map(ref -> inner.outputs().get(ref.index())).orElse(Expr.verbatim(""));
            List<Bound> all = Stream.concat(
                            bounds.stream(), block.where().stream().flatMap(condition -> bound(condition.expr())))
                    .map(bound -> new Bound(below.apply(bound.value()), bound.most()))
                    .toList();
            return find(inner, partition, shown.stream().map(below).toList(), all);
        }
        return Optional.empty();
    }

    private static Stream<Bound> bound(Expr condition) {
        Matcher bound = BOUND.matcher(new Operands(condition.pieces()).text());
        return bound.matches() && condition.refs().size() == 1
                ? Stream.of(new Bound(Expr.of(condition.refs().get(0)), Long.parseLong(bound.group(1))))
                : Stream.empty();
    }

    private static Optional<Ranking> in(Select block, List<Expr> partition, List<Expr> shown, List<Bound> bounds) {
        List<Expr> written = block.windows().get(0);
        if (!partition.stream().allMatch(key -> key.isAmong(written))
                || !written.stream().allMatch(key -> key.isAmong(partition))) {
            return Optional.empty();
        }
        Stream<Ranking> found = block.distinctOn().isEmpty()
                ? bounds.stream()
                        .map(bound ->
                                new Ranking(block, partition, shownOf(orderOf(bound.value()), shown), bound.most()))
                : Stream.of(new Ranking(
                        block,
                        partition,
                        shownOf(
                                block.ordering().keys().stream()
                                        .filter(key -> !key.expr().isAmong(written)),
                                shown),
                        1));
        return found.filter(ranking -> !ranking.order.isEmpty()).findFirst();
    }

    /** The keys of a ranking call, up to the first that is no column. Any other expression has none. */
    private static Stream<Ordering.Key> orderOf(Expr value) {
        Matcher call = CALL.matcher(new Operands(value.pieces()).text());
        return Stream.of(call.matches() ? call.group(1).split(" , ", -1) : new String[0])
                .map(SORT_KEY::matcher)
                .takeWhile(Matcher::matches)
                .map(key -> new Ordering.Key(Expr.verbatim(key.group(1)), key.group(2), -1));
    }

    /** The first keys by which the stored rows can be sorted too, each with its column. */
    private static List<Ordering.Key> shownOf(Stream<Ordering.Key> order, List<Expr> shown) {
        List<String> shapes = shown.stream().map(Expr::shape).toList();
        return order.takeWhile(key -> shapes.contains(key.expr().shape()))
                .map(key -> {
                    int column = shapes.indexOf(key.expr().shape());
                    return new Ordering.Key(shown.get(column), key.direction(), column);
                })
                .takeWhile(Ranking::sortsAsStored)
                .toList();
    }

    /** A table may have its own collation, and holds an enum as text. */
    private static boolean sortsAsStored(Ordering.Key key) {
        SqlType type = Lineage.type(key.expr());
        return (type.isNumber() || type.isTime())
                && !key.direction().toLowerCase(Locale.ROOT).contains("using");
    }
}

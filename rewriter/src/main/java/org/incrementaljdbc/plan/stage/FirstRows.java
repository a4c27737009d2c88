package org.incrementaljdbc.plan.stage;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.scope.AffectedValues;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.Part;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Operands;
import org.incrementaljdbc.query.Ordering;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/**
 * A query that keeps only the first rows of each partition, by DISTINCT ON or by a filter on {@code row_number()} or {@code rank()}.
 * A changed row that comes after that many of the stored rows leaves its partition as it is.
 *
 * @param block the one that ranks
 * @param order the first keys of its order, as far as the query shows them
 */
record FirstRows(AffectedKeys keys, Select block, List<Expr> partition, List<Ordering.Key> order, long count) {
    private static final Pattern RANKING =
            Pattern.compile("(?:row_number|rank) \\( \\) over \\( partition by .* order by ([^()]*) \\)");
    private static final Pattern SORT_KEY = Pattern.compile("(#\\S+)((?: asc| desc)?(?: nulls (?:first|last))?)");
    private static final Pattern BOUND = Pattern.compile("#\\S+ (?:<|<=|=) (\\d{1,9})");
    private static final String STORED = "_incremental_stored";

    /** Empty unless the query is of that kind, its scope is the partition, and changes in these inputs give the changed rows. */
    static Optional<FirstRows> of(AffectedKeys keys, Set<TableName> changed) {
        Target target = keys.target();
        Dialect dialect = target.dialect();
        if (!(target.root() instanceof Select root)
                || !(dialect.probesIndexes() || dialect.stagesForLessThanAScan())
                || !keys.seesEveryInput()
                || keys.reachEverything(changed)
                || !RowChanges.isSteady(target)
                || target.policy().updatable().size() < root.columns().size()) {
            return Optional.empty();
        }
        return find(keys, root, root.outputs(), List.of())
                .filter(rows ->
                        changed.stream().allMatch(input -> Linearity.of(target).holdsInBody(rows.block, input)));
    }

    /**
     * Goes down through filters and projections to the block that ranks.
     *
     * @param shown each of the query's columns, in this block's terms
     * @param bounds what the filters above allow of this block's outputs
     */
    private static Optional<FirstRows> find(
            AffectedKeys keys, Select block, List<Expr> shown, List<Map.Entry<Expr, Long>> bounds) {
        if (!block.subqueries().isEmpty()
                || block.returnsSets()
                || block.groupKeys() != null
                || block.distinct()
                || block.isLimited()) {
            return Optional.empty();
        } else if (block.windows().size() == 1) {
            return ranking(keys, block, shown, bounds);
        } else if (!block.isRowByRow() || !(block.from() instanceof From.Item item && item.rel() instanceof Select)) {
            return Optional.empty();
        }
        UnaryOperator<Expr> below = expr -> expr.column()
                .map(ref -> ((Select) ref.item().rel()).outputs().get(ref.index()))
                .orElse(Expr.verbatim(""));
        List<Map.Entry<Expr, Long>> all = new ArrayList<>();
        bounds.forEach(bound -> all.add(Map.entry(below.apply(bound.getKey()), bound.getValue())));
        for (Condition condition : block.where()) {
            Matcher bound = BOUND.matcher(new Operands(condition.expr().pieces()).text());
            if (bound.matches() && condition.expr().refs().size() == 1) {
                all.add(Map.entry(below.apply(Expr.of(condition.expr().refs().get(0))), Long.valueOf(bound.group(1))));
            }
        }
        return find(
                keys,
                (Select) block.children().get(0),
                shown.stream().map(below).toList(),
                all);
    }

    private static Optional<FirstRows> ranking(
            AffectedKeys keys, Select block, List<Expr> shown, List<Map.Entry<Expr, Long>> bounds) {
        List<Expr> partition = keys.scope().stream().map(shown::get).toList();
        List<Expr> written = block.windows().get(0);
        if (!partition.stream().allMatch(key -> key.isAmong(written))
                || !written.stream().allMatch(key -> key.isAmong(partition))) {
            return Optional.empty();
        }
        BiFunction<Stream<Ordering.Key>, Long, FirstRows> first = (order, count) -> new FirstRows(
                keys,
                block,
                partition,
                order.map(key -> new Ordering.Key(
                                key.expr(), key.direction(), place(key.expr().shape(), shown)))
                        .takeWhile(key -> key.output() >= 0 && sortsAsStored(shown.get(key.output()), key.direction()))
                        .map(key -> new Ordering.Key(shown.get(key.output()), key.direction(), key.output()))
                        .toList(),
                count);
        Stream<FirstRows> found = block.distinctOn().isEmpty()
                ? bounds.stream().map(bound -> first.apply(orderOf(bound.getKey()), bound.getValue()))
                : Stream.of(first.apply(
                        block.ordering().keys().stream()
                                .filter(key -> !key.expr().isAmong(written)),
                        1L));
        return found.filter(rows -> !rows.order.isEmpty()).findFirst();
    }

    /** The keys of a ranking, up to the first that is no column. Any other expression has none. */
    private static Stream<Ordering.Key> orderOf(Expr call) {
        Matcher ranking = RANKING.matcher(new Operands(call.pieces()).text());
        return Stream.of(ranking.matches() ? ranking.group(1).split(" , ", -1) : new String[0])
                .map(SORT_KEY::matcher)
                .takeWhile(Matcher::matches)
                .map(key -> new Ordering.Key(Expr.verbatim(key.group(1)), key.group(2), -1));
    }

    private static int place(String shape, List<Expr> shown) {
        return shown.stream().map(Expr::shape).toList().indexOf(shape);
    }

    /** A table may have its own collation, and holds an enum as text. */
    private static boolean sortsAsStored(Expr value, String direction) {
        SqlType type = Lineage.type(value);
        return (type.isNumber() || type.isTime())
                && !direction.toLowerCase(Locale.ROOT).contains("using");
    }

    /** Fills a work table with the partitions in which a changed row is, or was, among the first. */
    String fill(ProgramBuilder program, SqlWriter inputs, Map<TableName, Delta> changes, String stored) {
        Target target = keys.target();
        Dialect dialect = target.dialect();
        List<Column> scope = target.columns(keys.scope());
        List<Column> sorted =
                target.columns(order.stream().map(Ordering.Key::output).toList());
        List<Column> columns = AffectedValues.renamed(
                Stream.concat(scope.stream(), sorted.stream()).toList());
        String changed = program.filled(
                "find the changed rows",
                "changed",
                new SignedRows(dialect, inputs, changes)
                        .of(
                                block,
                                Stream.concat(partition.stream(), order.stream().map(Ordering.Key::expr))
                                        .toList(),
                                Column.names(columns)),
                keys.columns());
        String first = Part.among(dialect, Merge.OLD, scope, changed).stream()
                .map(inPartition -> "SELECT %s, %s, 1 FROM %s AS _old WHERE %s"
                        .formatted(dialect.list(scope), dialect.list(sorted), stored, inPartition))
                .collect(joining("\nUNION ALL "));
        String sortKeys = IntStream.range(0, order.size())
                .mapToObj(i -> dialect.quote(columns.get(scope.size() + i).name())
                        + order.get(i).direction())
                .collect(joining(", "));
        String query = """
                SELECT DISTINCT %1$s FROM (
                  SELECT _both.*, sum(%2$s) OVER (PARTITION BY %1$s ORDER BY %3$s, %2$s ROWS UNBOUNDED PRECEDING) AS _incremental_ahead
                  FROM (SELECT %4$s, 0 AS %2$s FROM %5$s
                UNION ALL %6$s) AS _both
                ) AS _placed
                WHERE %2$s = 0 AND _incremental_ahead < %7$d""".formatted(
                        dialect.list(keys.columns()), STORED, sortKeys, dialect.list(columns), changed, first, count);
        return program.filled("find the partitions whose first rows they reach", "scope", query, keys.columns());
    }
}

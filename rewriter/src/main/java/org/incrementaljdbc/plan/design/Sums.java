package org.incrementaljdbc.plan.design;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/**
 * An aggregate that can be kept by adding the new images of changed rows and subtracting the old.
 *
 * @param block the aggregate, which only filters and projections stand above
 * @param scope for each group key, the output column that shows it
 * @param resultTypes the type of each aggregate call
 */
public record Sums(Select block, List<Expr> groupKeys, List<Integer> scope, Map<Expr.Aggregate, SqlType> resultTypes) {
    private static final Pattern POLYNOMIAL = Pattern.compile("[-+*()\\s\\d.]*");

    static Optional<Sums> of(Rel root, Catalog catalog, Dialect dialect) {
        Select block = aggregateUnder(root).orElse(null);
        if (block == null
                || block.groupKeys() == null
                || !block.windows().isEmpty()
                || block.distinct()
                || block.returnsSets()
                || !block.subqueries().isEmpty()
                || !block.items().stream().allMatch(item -> item.rel().isRowByRowThroughout())
                || Lineage.blocks(block).stream()
                        .flatMap(inner -> inner.joins().stream())
                        .anyMatch(join -> join.kind().isOuter())) {
            return Optional.empty();
        }
        List<Expr> groupKeys = block.groupKeys();
        // A group's key is stored once, so it must not matter which row it came from.
        List<Integer> scope = groupKeys.stream()
                .flatMap(key -> IntStream.range(0, root.columns().size())
                        .filter(i -> shows(root, i, block, key)
                                && root.columns().get(i).type().hasOneSpelling())
                        .limit(1)
                        .boxed())
                .toList();
        List<Expr.Piece> pieces = Stream.concat(
                        block.outputs().stream().filter(output -> !output.isAmong(groupKeys)),
                        block.having().stream().map(Condition::expr))
                .flatMap(expr -> expr.pieces().stream())
                .filter(piece -> !(piece instanceof Expr.Verbatim))
                .distinct()
                .toList();
        if (scope.size() < groupKeys.size()
                || pieces.isEmpty()
                || !groupKeys.stream().allMatch(Expr::isScalar)
                || !pieces.stream().allMatch(Sums::isPlainCall)) {
            return Optional.empty();
        }
        SqlWriter writer = SqlWriter.plain(dialect.rules());
        List<Expr.Aggregate> calls =
                pieces.stream().map(Expr.Aggregate.class::cast).toList();
        // An engine may compute a one-row aggregate just to describe it, so it is given no rows.
        List<Column> described = catalog.describe(IntStream.range(0, calls.size())
                .mapToObj(i -> writer.text(new Expr(calls.get(i).pieces(), "", Set.of())) + " AS _" + i)
                .collect(joining(
                        ", ", "SELECT ", writer.adding(any -> List.of("1 = 0")).body(block))));
        Map<Expr.Aggregate, SqlType> types = new LinkedHashMap<>();
        IntStream.range(0, calls.size())
                .forEach(i -> types.put(calls.get(i), described.get(i).type()));
        return calls.stream().allMatch(call -> isExact(call, requireNonNull(types.get(call)), dialect))
                ? Optional.of(new Sums(block, groupKeys, scope, types))
                : Optional.empty();
    }

    /** Whether the query over some of a source's rows gives just the output that those rows are behind. */
    static boolean isLinear(Rel rel, TableName source) {
        if (!(rel instanceof Select block)) {
            return rel instanceof Rel.Scan;
        }
        List<From.Item> reading =
                block.items().stream().filter(item -> item.rel().reads(source)).toList();
        return block.isRowByRow()
                && block.subqueries().stream()
                        .noneMatch(subquery -> subquery.rel().reads(source))
                && reading.size() == 1
                && !block.mayLack(reading.get(0))
                && isLinear(reading.get(0).rel(), source);
    }

    private static Optional<Select> aggregateUnder(Rel rel) {
        if (!(rel instanceof Select block)) {
            return Optional.empty();
        }
        return block.isRowByRow()
                        && block.items().size() == 1
                        && block.subqueries().isEmpty()
                ? aggregateUnder(block.items().get(0).rel())
                : Optional.of(block);
    }

    private static boolean shows(Rel rel, int column, Select block, Expr key) {
        Expr output = ((Select) rel).outputs().get(column);
        return rel.equals(block)
                ? output.isAmong(List.of(key))
                : output.column()
                        .filter(ref -> shows(ref.item().rel(), ref.index(), block, key))
                        .isPresent();
    }

    private static boolean isPlainCall(Expr.Piece piece) {
        return piece instanceof Expr.Aggregate call
                && Set.of("count", "sum", "avg").contains(call.function())
                && call.plainArgument() != null
                && call.plainArgument().isScalar();
    }

    private static boolean isExact(Expr.Aggregate call, SqlType result, Dialect dialect) {
        if (call.function().equals("avg") && dialect.average("", "").isEmpty()) {
            return false;
        }
        // With no fixed scale, a sum would go on showing the digits of a row that has left.
        return result.isExactNumber()
                && (result.hasFixedScale() || hasFixedScale(requireNonNull(call.plainArgument())));
    }

    private static boolean hasFixedScale(Expr expr) {
        return expr.pieces().stream()
                .allMatch(piece -> piece instanceof Expr.Verbatim text
                        ? POLYNOMIAL.matcher(text.text()).matches()
                        : piece instanceof Expr.Reference reference && hasFixedScale(reference.ref()));
    }

    private static boolean hasFixedScale(Ref ref) {
        return ref.column().type().hasFixedScale()
                || (ref.item().rel() instanceof Select block
                        && hasFixedScale(block.outputs().get(ref.index())));
    }
}

package org.incrementaljdbc.query;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Constructs that rule out a partial recompute and show only once the whole tree is read. */
public final class Obstacles {
    private Obstacles() {}

    /** The first construct that keeps the query from being recomputed by key in one piece. Cutting it into stages gets round each. */
    public static Optional<String> in(Rel root) {
        return root.descendants().flatMap(rel -> of(rel).stream()).findFirst();
    }

    /** Whether there is one that leaves no output column to recompute by. Grouping sets leave their common keys. */
    public static boolean ruleOutEveryKey(Rel root) {
        return root.descendants()
                .anyMatch(rel -> of(rel).isPresent()
                        && !(rel instanceof Select select
                                && !select.commonKeys().isEmpty()));
    }

    /** The first construct of one node, whatever is inside it. */
    public static Optional<String> of(Rel rel) {
        if (rel instanceof Rel.Recursive && !Lineage.isConstant(rel)) {
            return Optional.of("recursion (WITH RECURSIVE)");
        }
        if (rel instanceof Select select && !select.isRowByRow() && !Lineage.isConstant(select)) {
            if (select.isLimited() && !Lineage.isCorrelated(select)) {
                String keyword = select.ordering().limit().split(" ", 2)[0];
                return Optional.of(keyword.equals("LIMIT") ? keyword : keyword + ", a form of LIMIT");
            } else if (select.grouping() != null) {
                return Optional.of("GROUPING SETS, ROLLUP or CUBE");
            } else if (select.windows().stream()
                            .anyMatch(partition -> partition.stream()
                                    .allMatch(key -> key.refs().isEmpty()))
                    && !Lineage.isCorrelated(select)) {
                return Optional.of("a window function over all rows (OVER with no PARTITION BY)");
            }
        }
        return rel.expressions().stream()
                .flatMap(expr -> expr.clocks().stream())
                .findFirst()
                .map(clock -> clock.text().toLowerCase(Locale.ROOT) + ", which changes while the sources do not");
    }

    /** The first construct that no cut gets round. */
    static Optional<String> unprovable(Rel root) {
        return root.descendants().flatMap(rel -> unprovableIn(rel).stream()).findFirst();
    }

    private static Optional<String> unprovableIn(Rel rel) {
        if (rel instanceof Rel.Union union && takesStringAsClock(union)) {
            return Optional.of("a time literal that reads the clock, in a UNION");
        }
        if (!(rel instanceof Select select)) {
            return Optional.empty();
        }
        if (Padding.mattersTo(select)) {
            return Optional.of("a char(n) column in an expression or a condition");
        }
        boolean outerAggregate = select.expressions().stream()
                .flatMap(expr -> expr.pieces().stream())
                .filter(Expr.Aggregate.class::isInstance)
                .map(call -> new Expr(List.of(call), "", Set.of()).items())
                .anyMatch(items -> !items.isEmpty() && Collections.disjoint(items, select.items()));
        return outerAggregate
                ? Optional.of("an aggregate in a subquery over the outer query's rows")
                : Optional.empty();
    }

    /** A bare string takes its type from the other branches. */
    private static boolean takesStringAsClock(Rel.Union union) {
        return IntStream.range(0, union.columns().size())
                .filter(i -> union.columns().get(i).type().isTime())
                .anyMatch(i -> union.branches().stream()
                        .anyMatch(branch -> branch instanceof Select select
                                && select.outputs().get(i).has(Expr.Trait.LITERAL)
                                && SessionSyntax.isRelativeTime(
                                        select.outputs().get(i).shape())));
    }
}

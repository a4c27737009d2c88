package org.incrementaljdbc.query;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells apart the two meanings of {@code now() AS c}. It marks when a row was written, unless the query goes on to compute with
 * {@code c}: then it reads the clock. That shows only in the whole tree, so such a query is read again.
 */
final class WriteTimes {
    /** Such columns are numbered in the order of reading. */
    private final Set<Integer> clocks = new HashSet<>();

    private final IdentityHashMap<Expr.Piece, Integer> numbers = new IdentityHashMap<>();
    private int count;

    /** The next such column, or empty if it reads the clock. */
    Optional<Expr> next(String text) {
        Expr column = Expr.verbatim(text).with(Expr.Trait.WRITE_TIME);
        numbers.put(column.pieces().get(0), ++count);
        return clocks.contains(count) ? Optional.empty() : Optional.of(column);
    }

    /** Notes the columns that the query computes with. Returns whether there are any, so that it must be read again. */
    boolean findClocks(Rel root) {
        count = 0;
        return !numbers.isEmpty()
                && clocks.addAll(root.descendants().flatMap(this::usedIn).toList());
    }

    private Stream<Integer> usedIn(Rel rel) {
        if (rel instanceof Rel.Recursive recursive) {
            return IntStream.range(0, rel.columns().size()).boxed().flatMap(i -> behind(recursive.body(), i));
        }
        if (!(rel instanceof Select select)) {
            return rel instanceof Rel.Union
                    ? IntStream.range(0, rel.columns().size())
                            .filter(i -> !Lineage.isWriteTime(rel, i))
                            .boxed()
                            .flatMap(i -> behind(rel, i))
                    : rel.expressions().stream().flatMap(this::behind);
        }
        Stream<Expr> uses = Stream.of(
                        select.outputs().stream()
                                .filter(output -> !output.has(Expr.Trait.WRITE_TIME)
                                        || output.pieces().size() > 1),
                        select.where().stream().map(Condition::expr),
                        select.joinConditions().stream().map(Condition::expr),
                        select.windows().stream().flatMap(List::stream),
                        Stream.of(select.tail()))
                .flatMap(Function.identity());
        Stream<Integer> ofSubqueries = select.subqueries().stream()
                .filter(subquery -> !subquery.isExists())
                .flatMap(subquery -> IntStream.range(0, subquery.rel().columns().size())
                        .boxed()
                        .flatMap(i -> behind(subquery.rel(), i)));
        return Stream.concat(uses.flatMap(this::behind), ofSubqueries);
    }

    private Stream<Integer> behind(Rel rel, int column) {
        if (rel instanceof Select select) {
            return Lineage.isWriteTime(rel, column) ? behind(select.outputs().get(column)) : Stream.empty();
        }
        return rel instanceof Rel.Union union
                ? union.branches().stream().flatMap(branch -> behind(branch, column))
                : Stream.empty();
    }

    private Stream<Integer> behind(Expr expr) {
        return Stream.concat(
                Expr.leaves(expr.pieces(), true).map(numbers::get).filter(Objects::nonNull),
                expr.refs().stream().flatMap(ref -> behind(ref.item().rel(), ref.index())));
    }
}

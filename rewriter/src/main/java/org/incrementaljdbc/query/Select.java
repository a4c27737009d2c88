package org.incrementaljdbc.query;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT block.
 *
 * @param head the text from SELECT up to FROM
 * @param distinctOn the keys of DISTINCT ON
 * @param clauses the text after the WHERE clause
 * @param starred the outputs that come from a {@code *} and could vanish with nothing else changing
 * @param groupKeys null unless the block aggregates
 * @param having the conditions of HAVING and QUALIFY, which are also part of the tail
 * @param windows the partitions of the window functions, and DISTINCT ON as the row numbering that it is
 * @param firstOf the partitions of which only one row is let through
 */
public record Select(
        List<Column> columns,
        List<Expr> outputs,
        Set<Integer> starred,
        Expr head,
        @Nullable From from,
        List<Condition> where,
        Tail clauses,
        @Nullable List<Expr> groupKeys,
        List<Condition> having,
        List<List<Expr>> windows,
        List<List<Expr>> firstOf,
        boolean distinct,
        List<Expr> distinctOn,
        Ordering ordering)
        implements Rel {

    Select withColumns(List<Column> typed) {
        return new Select(
                typed,
                outputs,
                starred,
                head,
                from,
                where,
                clauses,
                groupKeys,
                having,
                windows,
                firstOf,
                distinct,
                distinctOn,
                ordering);
    }

    /** The block with other conditions in its WHERE. */
    public Select withWhere(List<Condition> conditions) {
        return new Select(
                columns,
                outputs,
                starred,
                head,
                from,
                conditions,
                clauses,
                groupKeys,
                having,
                windows,
                firstOf,
                distinct,
                distinctOn,
                ordering);
    }

    /** The keys by which a block with grouping sets splits into independent parts, as {@code day, ROLLUP (shop)} does by day. */
    public List<Expr> commonKeys() {
        boolean seesOnlyItsGroups = windows.isEmpty()
                && !isLimited()
                && expressions().stream()
                        .noneMatch(expr -> expr.has(Expr.Trait.SUBQUERY) || expr.has(Expr.Trait.CLOCK));
        return seesOnlyItsGroups ? clauses.commonKeys() : List.of();
    }

    /** The text after the WHERE clause. */
    public Expr tail() {
        return clauses.text();
    }

    /** The GROUP BY clause with its keywords, if it has ROLLUP, CUBE or GROUPING SETS. */
    public @Nullable Expr grouping() {
        return clauses.hasSets() ? clauses.groupBy() : null;
    }

    /** Whether it has LIMIT, OFFSET or FETCH. */
    public boolean isLimited() {
        return !ordering.limit().isEmpty();
    }

    /** The block with no ORDER BY or LIMIT. DISTINCT ON keeps its ORDER BY, which picks its rows. */
    public Select unlimited() {
        List<Expr.Piece> pieces = clauses.order().pieces();
        boolean picks = !distinctOn.isEmpty();
        Expr order = new Expr(
                pieces.subList(0, !picks ? 0 : pieces.size() - (isLimited() ? 1 : 0)),
                "",
                picks ? clauses.order().traits() : Set.of());
        Tail rest = new Tail(
                clauses.groupBy(),
                clauses.hasSets(),
                clauses.commonKeys(),
                clauses.having(),
                clauses.windowing(),
                order);
        return new Select(
                columns,
                outputs,
                starred,
                head,
                from,
                where,
                rest,
                groupKeys,
                having,
                windows,
                firstOf,
                distinct,
                distinctOn,
                new Ordering(picks ? ordering.keys() : List.of(), ""));
    }

    /** The aggregate calls of this block, each time that one is written. */
    public List<Expr.Aggregate> aggregates() {
        return Stream.of(head, tail())
                .flatMap(expr -> expr.aggregates().stream())
                .toList();
    }

    public List<From.Item> items() {
        return from == null ? List.of() : from.items();
    }

    public List<From.Join> joins() {
        return from == null ? List.of() : from.joins();
    }

    /** Whether an outer join can put NULLs in place of the item's row. */
    public boolean mayLack(From.Item item) {
        return from != null && from.mayLack(item);
    }

    /** The items of which that is so. */
    public Set<From.Item> optionalItems() {
        return from == null ? Set.of() : from.optionalItems();
    }

    /** Whether the expression may be NULL in a row of this block, as far as is known. */
    public boolean mayBeNull(Expr expr) {
        return mayBeNull(expr, from);
    }

    static boolean mayBeNull(Expr expr, @Nullable From from) {
        return expr.column()
                .map(ref -> ref.column().nullable()
                        || from == null
                        || !from.items().contains(ref.item())
                        || from.mayLack(ref.item()))
                .orElse(!expr.has(Expr.Trait.LITERAL) && !expr.has(Expr.Trait.ROW_NUMBER));
    }

    /** An aggregate with no GROUP BY, which gives a row even when it reads none. */
    public boolean isOneGroup() {
        return groupKeys != null && groupKeys.isEmpty() && !clauses.hasSets();
    }

    /** Whether each row that passes the WHERE gives its output whatever the other rows are. */
    public boolean isRowByRow() {
        return groupKeys == null && windows.isEmpty() && !distinct && !isLimited();
    }

    public boolean returnsSets() {
        return head.has(Expr.Trait.SET_RETURNING) || tail().has(Expr.Trait.SET_RETURNING);
    }

    public List<Condition> joinConditions() {
        return joins().stream().flatMap(join -> join.on().stream()).toList();
    }

    @Override
    public List<Expr> expressions() {
        Stream<Expr> conditions =
                Stream.concat(joinConditions().stream(), where.stream()).map(Condition::expr);
        return Stream.concat(
                        Stream.of(head, clauses.groupBy(), clauses.having(), clauses.windowing(), clauses.order()),
                        conditions)
                .toList();
    }

    public List<Expr.Subquery> subqueries() {
        return expressions().stream()
                .flatMap(expr -> expr.subqueries().stream())
                .toList();
    }

    @Override
    public List<Rel> children() {
        return Stream.concat(
                        items().stream().map(From.Item::rel),
                        subqueries().stream().map(Expr.Subquery::rel))
                .toList();
    }
}

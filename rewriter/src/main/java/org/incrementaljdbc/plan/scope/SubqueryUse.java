package org.incrementaljdbc.plan.scope;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Operands;
import org.incrementaljdbc.query.Select;
import org.jspecify.annotations.Nullable;

/** Where a subquery stands in an expression. */
record SubqueryUse(Operands operands, int index) {
    private static final Set<String> SEPARATORS = Set.of(",", "when", "then", "else", "and", "or", "xor", "as", "by");

    /** The pieces from {@code start} up to {@code end}. */
    record Span(int start, int end) {}

    static Optional<SubqueryUse> find(Select block, Expr.Subquery subquery) {
        Stream<Expr> conditions = Stream.of(block.where(), block.joinConditions(), block.having())
                .flatMap(List::stream)
                .map(Condition::expr);
        return Stream.of(
                        conditions,
                        block.outputs().stream(),
                        Stream.ofNullable(block.groupKeys()).flatMap(List::stream))
                .flatMap(Function.identity())
                .filter(expr -> expr.has(Expr.Trait.SUBQUERY)
                        && !expr.has(Expr.Trait.SET_RETURNING)
                        && !expr.has(Expr.Trait.UNSTABLE))
                .flatMap(expr -> find(expr, subquery))
                .findFirst();
    }

    @SuppressWarnings("ReferenceEquality") // two subqueries can be alike and still stand in different places
    private static Stream<SubqueryUse> find(Expr expr, Expr.Subquery subquery) {
        Operands operands = new Operands(expr.pieces());
        return Stream.concat(
                IntStream.range(0, operands.size())
                        .filter(i -> operands.piece(i) == subquery)
                        .mapToObj(i -> new SubqueryUse(operands, i)),
                expr.aggregates().stream()
                        .flatMap(call -> Stream.concat(call.arguments().stream(), Stream.ofNullable(call.filter())))
                        .flatMap(part -> find(part, subquery)));
    }

    /** The x of {@code x [NOT] IN (subquery)}, if it is traceable. */
    Optional<Expr> soughtValue() {
        if (!operands.word(index - 1).equals("in")) {
            return Optional.empty();
        }
        Span value = new Span(around(index).start, operands.word(index - 2).equals("not") ? index - 2 : index - 1);
        return outermost(value)
                        .anyMatch(i -> operands.word(i)
                                .matches("[=<>!]+|is|in|not|between|i?like|similar|regexp|rlike|collate|&&|\\|\\|"))
                ? Optional.empty()
                : scalar(value, other -> null);
    }

    /** The operand of AND, OR or NOT, the argument, or the part of a CASE that holds a piece, inside its nearest brackets. */
    Span around(int piece) {
        return parts(operands.enclosing(piece)).stream()
                .filter(part -> part.start <= piece && piece < part.end)
                .findFirst()
                .orElseThrow();
    }

    /** All such parts inside the bracket or CASE at an index or, for -1, outside all. */
    List<Span> parts(int open) {
        int end = open < 0 ? operands.size() : operands.after(open) - 1;
        List<Span> parts = new ArrayList<>();
        int start = open + 1;
        boolean inBetween = false;
        for (int i = start; i < end; i = operands.after(i)) {
            String word = operands.word(i);
            if (word.equals("between") || (inBetween && word.equals("and"))) {
                inBetween = !inBetween;
            } else if (word.equals("not") && i == start) {
                start++;
            } else if (SEPARATORS.contains(word)) {
                parts.add(new Span(start, i));
                start = i + 1;
            }
        }
        parts.add(new Span(start, end));
        return parts;
    }

    /** The indexes in a span that are outside its brackets. */
    IntStream outermost(Span span) {
        return IntStream.iterate(span.start, i -> i < span.end, operands::after);
    }

    /** A span as a traceable expression, if it is one once its subqueries are replaced. The function gives null for one that cannot be. */
    Optional<Expr> scalar(Span span, Function<Expr.Subquery, @Nullable String> subqueries) {
        if (span.start >= span.end
                || IntStream.range(span.start, span.end)
                        .anyMatch(i -> operands.word(i).equals("over"))) {
            return Optional.empty();
        }
        List<Expr.Piece> pieces = new ArrayList<>();
        for (Expr.Piece piece : operands.pieces(span.start, span.end)) {
            String sql = piece instanceof Expr.Subquery subquery ? subqueries.apply(subquery) : null;
            if (sql == null
                    && !(piece instanceof Expr.Verbatim
                            || piece instanceof Expr.Reference
                            || (piece instanceof Expr.Shorthand name
                                    && name.meaning().isScalar()))) {
                return Optional.empty();
            }
            pieces.add(sql == null ? piece : new Expr.Verbatim(sql));
        }
        return Optional.of(new Expr(pieces, "", Set.of()))
                .filter(expr -> Lineage.isTraceable(expr) && !mayFailElsewhere(span, expr));
    }

    /** Inside a CASE or a call, a division or a conversion may be reached only by the rows for which it is safe. */
    private boolean mayFailElsewhere(Span span, Expr expr) {
        boolean guarded = IntStream.iterate(operands.enclosing(span.start), open -> open >= 0, operands::enclosing)
                .anyMatch(open -> operands.word(open).equals("case")
                        ? span.start > parts(open).get(1).start
                        : operands.word(open - 1).matches("if|coalesce|ifnull|nvl") && span.start > open + 1);
        boolean hasText = expr.refs().stream()
                .anyMatch(ref ->
                        !ref.column().type().isNumber() && !ref.column().type().isTime());
        return guarded
                && !expr.refs().isEmpty()
                && IntStream.range(span.start, span.end)
                        .mapToObj(operands::word)
                        .anyMatch(word ->
                                word.matches("[/%]|mod|div|ln|log|sqrt") || (hasText && word.matches("\\(|::.*")));
    }
}

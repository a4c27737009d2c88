package org.incrementaljdbc.plan.scope;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.scope.SubqueryUse.Span;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Operands;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows to which a change of {@code (SELECT c FROM one_row)} makes a difference, where that input has exactly one row.
 *
 * <ul>
 *   <li>{@code ts > c}: those for which the comparison differs between the old c and the new, so that ts lies between the two
 *   <li>{@code coalesce(closed, c)}: those where closed is NULL
 *   <li>{@code CASE WHEN open THEN c … END}: those that take that branch
 * </ul>
 */
public final class OneRowChange {
    /** The column of such an input's changes that is -1 for its old row and 1 for its new. */
    private static final Name SIGN = new Name("_incremental_sign");

    private static final Set<String> COMPARISONS = Set.of("<", "<=", ">", ">=", "=", "<>", "!=", "between");

    private final AffectedValues touched;
    private final SubqueryUse use;

    OneRowChange(AffectedValues touched, SubqueryUse use) {
        this.touched = touched;
        this.use = use;
    }

    /** A block's subqueries of such inputs for which nothing narrows the rows down, as in {@code c - opened}. */
    public static List<Expr.Subquery> reachingEveryRow(Select block, Dialect dialect) {
        return block.subqueries().stream()
                .filter(subquery -> input(subquery)
                        .map(input -> new AffectedValues(dialect, input, scan -> "", Map.of(input, ""), true))
                        .filter(touched -> SubqueryUse.find(block, subquery)
                                .map(use -> new OneRowChange(touched, use)
                                        .conditions()
                                        .isEmpty())
                                .orElse(true))
                        .isPresent())
                .toList();
    }

    /** Conditions of which each such row passes one. There are none if the subquery is of another kind, or nothing narrows the rows down. */
    List<Expr> conditions() {
        Operands operands = use.operands();
        if (input((Expr.Subquery) operands.piece(use.index())).isEmpty() || !touched.hasOldImages()) {
            return List.of();
        }
        for (int at = use.index(); at >= 0; at = operands.enclosing(at)) {
            Span part = use.around(at);
            List<Expr> found = comparison(part);
            found = found.isEmpty()
                    ? branch(operands.enclosing(at), part).stream().toList()
                    : found;
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    private List<Expr> comparison(Span part) {
        int[] operators = use.outermost(part)
                .filter(i -> COMPARISONS.contains(use.operands().word(i)))
                .toArray();
        Expr before = use.scalar(part, this::oldValue).orElse(null);
        Expr after = use.scalar(part, this::newValue).orElse(null);
        if (operators.length != 1 || before == null || after == null) {
            return List.of();
        }
        // NOT is left for the engine to turn into the opposite comparison, which with the other makes a range.
        Expr flipped = format("((?) AND NOT (?)) OR ((?) AND NOT (?))", before, after, after, before);
        Expr nulled = format(
                "((?) IS NULL AND (?) IS NOT NULL) OR ((?) IS NULL AND (?) IS NOT NULL)", before, after, after, before);
        return List.of(
                flipped,
                boundIsNull(part, operators[0])
                        .map(gate -> format("(?) AND (?)", gate, nulled))
                        .orElse(nulled));
    }

    /** No index finds the rows whose comparison became NULL. That takes a bound that is NULL, which is tested once. */
    private Optional<Expr> boundIsNull(Span part, int operator) {
        Operands operands = use.operands();
        if (use.outermost(part)
                .anyMatch(i -> operands.word(i).matches("is|in|not|any|all|some|symmetric|row|i?like|&&|\\|\\|")
                        || (operands.word(i).equals("(")
                                && !operands.word(i - 1).matches("\\w+")
                                && use.parts(i).size() > 1))) {
            return Optional.empty();
        }
        int and = use.outermost(part)
                .filter(i -> operands.word(i).equals("and"))
                .findFirst()
                .orElse(part.end());
        List<Expr> tests = new ArrayList<>();
        for (Span side :
                List.of(new Span(part.start(), operator), new Span(operator + 1, and), new Span(and + 1, part.end()))) {
            if (IntStream.range(side.start(), side.end()).anyMatch(i -> operands.piece(i) instanceof Expr.Subquery)) {
                Optional<Expr> before = use.scalar(side, this::oldValue)
                        .filter(bound -> bound.refs().isEmpty());
                Optional<Expr> after = use.scalar(side, this::newValue);
                if (before.isEmpty() || after.isEmpty()) {
                    return Optional.empty();
                }
                tests.addAll(List.of(Expr.isNull(before.get()), Expr.isNull(after.get())));
            }
        }
        return tests.stream().reduce((one, other) -> format("? OR ?", one, other));
    }

    private Optional<Expr> branch(int open, Span part) {
        Operands operands = use.operands();
        if (operands.word(open - 1).matches("coalesce|ifnull|nvl")
                && operands.word(open).equals("(")) {
            return upTo(",", open + 1, part).map(Expr::isNull);
        } else if (!operands.word(open).equals("case")
                || !operands.word(open + 1).equals("when")) {
            return Optional.empty();
        }
        boolean inFirstBranch = use.outermost(new Span(open + 2, part.start()))
                .noneMatch(i -> operands.word(i).matches("when|else"));
        return upTo("then", open + 2, part)
                .map(test -> inFirstBranch ? test : format("CASE WHEN ? THEN 1 ELSE 0 END = 0", test));
    }

    /** The expression from an index up to a word, if that comes before the part. */
    private Optional<Expr> upTo(String word, int start, Span part) {
        return use.outermost(new Span(start, part.start()))
                .filter(i -> use.operands().word(i).equals(word))
                .boxed()
                .findFirst()
                .flatMap(end -> use.scalar(new Span(start, end), subquery -> null));
    }

    /** The one-row input that is all that a subquery reads. */
    private static Optional<TableName> input(Expr.Subquery subquery) {
        return !subquery.isExists()
                        && subquery.rel() instanceof Select select
                        && select.from() instanceof From.Item item
                        && item.rel() instanceof Rel.Scan scan
                        && scan.relation().keys().contains(List.of())
                        && select.subqueries().isEmpty()
                        && !Lineage.isCorrelated(select)
                ? Optional.of(scan.name())
                : Optional.empty();
    }

    private @Nullable String newValue(Expr.Subquery subquery) {
        return input(subquery).isEmpty() ? null : value(subquery, touched.current());
    }

    private @Nullable String oldValue(Expr.Subquery subquery) {
        TableName input = input(subquery).orElse(null);
        String changes = input == null ? null : touched.changes().get(input);
        if (changes == null) {
            return newValue(subquery);
        }
        String old = value(
                subquery,
                scan -> "(SELECT * FROM %s AS _changed WHERE %s < 0)"
                        .formatted(changes, touched.dialect().quote(SIGN)));
        // A term runs only if its own source has changed.
        return touched.source().equals(input)
                ? old
                : "(CASE WHEN EXISTS (SELECT 1 FROM %s AS _changed) THEN %s ELSE %s END)"
                        .formatted(changes, old, newValue(subquery));
    }

    private String value(Expr.Subquery subquery, Function<Rel.Scan, String> rows) {
        return SqlWriter.nested(
                SqlWriter.plain(touched.dialect().rules()).reading(rows).query(subquery.rel()));
    }

    /** The text with an expression in place of each question mark. */
    private static Expr format(String template, Expr... values) {
        String[] texts = template.split("\\?", -1);
        return Expr.concat(IntStream.range(0, texts.length + values.length)
                .mapToObj(i -> i % 2 == 0 ? Expr.verbatim(texts[i / 2]) : values[i / 2])
                .toList());
    }
}

package org.incrementaljdbc.plan.rule;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.stage.TotalsStage;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;

/**
 * Takes a block's aggregates apart into counts, sums, minimums and maximums, which can be kept up to date from changes alone, and
 * combined from finer groups. For example, {@code avg(x) FILTER (WHERE c)} is kept as the sum and the count of
 * {@code CASE WHEN c THEN x END}.
 */
final class AggregateParts {
    private static final Set<String> PLAIN = Set.of("count", "sum", "avg", "min", "max");
    private static final Set<String> LOGICAL = Set.of("bool_and", "bool_or", "every");
    private static final Set<String> SPREADS =
            Set.of("variance", "var_samp", "var_pop", "stddev", "stddev_samp", "stddev_pop");
    private static final Pattern POLYNOMIAL = Pattern.compile("[-+*()\\s\\d.]*");

    private final Select block;
    private final Dialect dialect;
    private final SqlWriter writer;
    private final boolean trustsNotNull;
    private final Map<String, SqlType> types = new HashMap<>();

    interface Figures {
        /** Selects one figure, and returns how a query names it. The function writes its argument with a given writer. */
        String select(String function, Function<SqlWriter, String> argument);
    }

    /** Asks the engine for the type of each call, if they all have parts. */
    AggregateParts(Select block, Stages stages) {
        this.block = block;
        dialect = stages.dialect();
        writer = stages.writer();
        // A kept row may be older than its column's NOT NULL.
        trustsNotNull = !stages.keepsDeletedRows();
        List<String> calls =
                block.aggregates().stream().map(this::text).distinct().toList();
        if (!calls.isEmpty() && block.aggregates().stream().allMatch(AggregateParts::hasParts)) {
            List<SqlType> described = stages.types(block, calls);
            IntStream.range(0, calls.size()).forEach(i -> types.put(calls.get(i), described.get(i)));
        }
    }

    private static boolean hasParts(Expr.Aggregate call) {
        return call.isPlain()
                && Stream.of(PLAIN, LOGICAL, SPREADS).anyMatch(functions -> functions.contains(call.function()))
                && call.arguments().size() == 1
                && !call.arguments().get(0).has(Expr.Trait.WHOLE_ROW);
    }

    /** Whether every call follows from figures, once any DISTINCT argument is a group key. */
    boolean coverEveryCall() {
        return block.aggregates().stream().allMatch(AggregateParts::hasParts)
                && block.aggregates().stream().allMatch(this::covers);
    }

    /** Whether adding and subtracting the figures loses nothing. Ask it only if they cover every call. */
    boolean areExact() {
        return block.aggregates().stream()
                .allMatch(call ->
                        LOGICAL.contains(call.function()) || TotalsStage.canKeep(call.function(), type(call), dialect));
    }

    boolean hasDistinct() {
        return block.aggregates().stream().anyMatch(AggregateParts::needsValues);
    }

    /** Whether the call needs to know which values there are. DISTINCT changes no minimum or maximum. */
    static boolean needsValues(Expr.Aggregate call) {
        return call.distinct() && !isExtreme(call);
    }

    private boolean covers(Expr.Aggregate call) {
        SqlType type = type(call);
        if (needsValues(call)
                || isExtreme(call)
                || call.function().equals("count")
                || LOGICAL.contains(call.function())) {
            return true;
        } else if (SPREADS.contains(call.function())) {
            return type.isExactNumber()
                    && hasFixedScale(call.arguments().get(0))
                    && dialect.spread(call.function(), "", "", "").isPresent();
        }
        return (type.isNumber() || dialect.addsExactly(type))
                && (call.function().equals("sum")
                        || (dialect.addsExactly(type)
                                && dialect.average("", "", type).isPresent()))
                && (!hasVaryingScale(call) || dialect.scaleTally("").isPresent());
    }

    /** Selects {@code count(*)}, which tells when a group is gone. Call it just after the group keys. */
    static String countRows(StageColumns columns) {
        return columns.add("rows", "count(*)");
    }

    /**
     * Selects the figures of a call, and returns the call's value over them.
     *
     * @param combines whether the value is taken over several rows of the stage
     */
    String value(Expr.Aggregate call, StageColumns columns, boolean combines) {
        return value(
                call,
                (function, argument) -> columns.add(function, function + "(" + argument.apply(writer) + ")"),
                combines);
    }

    String value(Expr.Aggregate call, Figures figures, boolean combines) {
        BiFunction<String, Function<SqlWriter, String>, String> figure = (function, argument) -> {
            String column = figures.select(function, argument);
            return combines ? (function.equals("count") ? "sum" : function) + "(" + column + ")" : column;
        };
        Function<SqlWriter, String> argument = any -> argument(call, any);
        if (isExtreme(call)) {
            return figure.apply(call.function(), argument);
        }
        Expr value = call.arguments().get(0);
        boolean countsAll =
                call.filter() == null && (value.shape().equals("*") || (trustsNotNull && !mayBeNull(value)));
        String count = figure.apply("count", countsAll ? any -> "*" : argument);
        if (call.function().equals("count")) {
            return combines ? dialect.cast("coalesce(" + count + ", 0)", type(call)) : count;
        }
        if (LOGICAL.contains(call.function())) {
            String holding = figure.apply("count", argument.andThen(text -> "CASE WHEN " + text + " THEN 1 END"));
            return "(CASE WHEN %s > 0 THEN %s %s END)"
                    .formatted(count, holding, call.function().equals("bool_or") ? "> 0" : "= " + count);
        }
        String sum = figure.apply("sum", argument);
        if (SPREADS.contains(call.function())) {
            String squares =
                    figure.apply("sum", argument.andThen(text -> dialect.cast(text, type(call)) + " * (" + text + ")"));
            return dialect.spread(call.function(), count, sum, squares).orElseThrow();
        } else if (hasVaryingScale(call)) {
            sum = dialect.rescaled(
                    sum,
                    figure.apply(
                            "sum",
                            argument.andThen(text -> dialect.scaleTally(text).orElseThrow())));
        }
        boolean isSum = call.function().equals("sum");
        if (isSum && countsAll && !block.isOneGroup() && !combines) {
            return sum;
        }
        // What is left of a sum whose values have all gone is zero, and not NULL.
        String guarded = "CASE WHEN %s > 0 THEN %s END"
                .formatted(
                        count,
                        isSum ? sum : dialect.average(sum, count, type(call)).orElseThrow());
        return isSum && !combines ? "(" + guarded + ")" : dialect.cast(guarded, type(call));
    }

    /** The call's argument, and NULL in the rows that its FILTER leaves out. */
    String argument(Expr.Aggregate call) {
        return argument(call, writer);
    }

    private static String argument(Expr.Aggregate call, SqlWriter writer) {
        Expr value = call.arguments().get(0);
        String argument = value.column()
                .map(ref -> writer.text(Expr.of(ref, writer.qualified(ref))))
                .orElseGet(() -> writer.standalone(value).strip());
        return call.filter() == null
                ? argument
                : "CASE WHEN %s THEN %s END"
                        .formatted(writer.standalone(call.filter()), argument.equals("*") ? "1" : argument);
    }

    /** Sums and products of numbers are NULL only if one of those is, on an engine where an overflow is an error. */
    private boolean mayBeNull(Expr value) {
        return block.mayBeNull(value)
                && !(dialect.refusesOverflow()
                        && isPolynomial(
                                value, ref -> ref.column().type().isNumber() && !block.mayBeNull(Expr.of(ref))));
    }

    /** Such a sum has as many decimals as the longest of its values, so it must lose them when that value leaves. */
    private boolean hasVaryingScale(Expr.Aggregate call) {
        return type(call).isExactNumber()
                && !type(call).hasFixedScale()
                && !hasFixedScale(call.arguments().get(0));
    }

    private static boolean hasFixedScale(Expr expr) {
        return isPolynomial(expr, AggregateParts::hasFixedScale);
    }

    private static boolean isPolynomial(Expr expr, Predicate<Ref> ofColumns) {
        return expr.pieces().stream()
                .allMatch(piece -> piece instanceof Expr.Verbatim text
                        ? POLYNOMIAL.matcher(text.text()).matches()
                        : piece instanceof Expr.Reference reference && ofColumns.test(reference.ref()));
    }

    private static boolean hasFixedScale(Ref ref) {
        return ref.column().type().hasFixedScale()
                || (ref.item().rel() instanceof Select inner
                        && hasFixedScale(inner.outputs().get(ref.index())));
    }

    private static boolean isExtreme(Expr.Aggregate call) {
        return call.function().equals("min") || call.function().equals("max");
    }

    private SqlType type(Expr.Aggregate call) {
        return requireNonNull(types.get(text(call)));
    }

    String text(Expr.Aggregate call) {
        return writer.standalone(new Expr(call.pieces(), "", Set.of()));
    }
}

package org.incrementaljdbc.plan.rule;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Operands;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.query.WindowCall;

/**
 * Splits a running total with no partition into ranges of its first sort key, such as days. A row's value is the total of the
 * ranges before its own, plus a running total within its range. So a change affects only its range and those after it.
 *
 * <pre>SELECT id, sum(n) OVER (ORDER BY at) FROM sales
 *
 * rows:    SELECT id, n, at, CAST(at AS date) AS r FROM sales
 * before:  SELECT r, sum(sum(n)) OVER (ORDER BY r ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS b FROM rows GROUP BY r
 * rest:    SELECT id, b + sum(n) OVER (PARTITION BY r ORDER BY at) FROM rows JOIN before USING (r)</pre>
 *
 * <p>The same goes for {@code count}, {@code min} and {@code max}, and for {@code row_number} and {@code rank}, which count rows.
 */
final class RunningTotal implements Rule {
    private static final Set<String> POSITIONS = Set.of("row_number", "rank");
    private static final Set<String> FRAMES = Set.of("rows", "range", "groups");
    private static final String FROM_THE_START =
            "(\\w+ (unbounded preceding|between unbounded preceding and current row))?";
    private static final int IDS_IN_A_RANGE = 256;

    /** A window's first sort key. Its direction is as in {@code Ordering.Key}. */
    private record SortKey(String sql, String direction, boolean isId) {}

    @Override
    public Optional<SqlWriter> apply(Select block, boolean isOnTop, Stages stages) {
        if (!InputRows.suits(block, stages)) {
            return Optional.empty();
        }
        List<WindowCall> calls = WindowCall.in(block);
        List<Optional<SortKey>> keys = calls.stream()
                .map(call -> sortKey(call, block, stages))
                .distinct()
                .toList();
        if (keys.size() != 1 || keys.get(0).isEmpty() || !areAllWithoutPartition(calls, block)) {
            return Optional.empty();
        }
        SortKey key = keys.get(0).orElseThrow();
        List<SqlType> types = stages.types(
                block,
                Stream.concat(
                                calls.stream()
                                        .map(call -> text(call.call(), stages) + " OVER (" + text(call.window(), stages)
                                                + ")"),
                                Stream.of(key.sql()))
                        .toList());
        SqlType keyType = types.get(calls.size());
        return (keyType.isTime() || keyType.isExactNumber())
                        && IntStream.range(0, calls.size()).allMatch(i -> isExact(calls.get(i), types.get(i)))
                ? split(block, calls, key, types, stages)
                : Optional.empty();
    }

    private static Optional<SqlWriter> split(
            Select block, List<WindowCall> calls, SortKey key, List<SqlType> types, Stages stages) {
        Dialect dialect = stages.dialect();
        SqlType keyType = types.get(calls.size());
        InputRows rows = new InputRows(block, stages);
        // A range is never NULL, so that a plain = joins it.
        String range = rows.add(
                "range",
                keyType.isTime()
                        ? "coalesce(%s, DATE '2000-01-01')".formatted(dialect.day(key.sql(), keyType))
                        : "coalesce(floor((%s) / %d.0), 0)".formatted(key.sql(), key.isId() ? IDS_IN_A_RANGE : 1));
        String isNull = rows.add("is_null", "CASE WHEN (%s) IS NULL THEN 1 ELSE 0 END".formatted(key.sql()));
        StageColumns before = new StageColumns(dialect);
        String on = " ON %s = %s AND %s = %s"
                .formatted(before.add("range", range), range, before.add("is_null", isNull), isNull);
        String earlier =
                " OVER (ORDER BY CASE WHEN %s = 0 THEN %s END%s ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)"
                        .formatted(isNull, range, key.direction());
        SqlWriter overRows = rows.writer(stages.writer());
        SqlWriter replaced = stages.writer().writingAliasesOut();
        for (int i = 0; i < calls.size(); i++) {
            WindowCall call = calls.get(i);
            String own = overRows.text(Expr.of(call.call()));
            String total = before.add(
                    "before",
                    "%s(%s)%s"
                            .formatted(
                                    isExtreme(call) ? call.function() : "sum",
                                    POSITIONS.contains(call.function()) ? "count(*)" : own,
                                    earlier));
            String within = "%s OVER (PARTITION BY %s, %s %s)"
                    .formatted(own, range, isNull, overRows.text(Expr.of(call.window())));
            replaced = call.replacedIn(replaced, dialect.cast(combined(call, total, within), types.get(i)));
        }
        SqlWriter writer = rows.writer(replaced);
        String head = rows.selectList(writer, output -> false);
        String qualify = block.having().stream()
                .map(condition -> "(" + writer.text(condition.expr()) + ")")
                .collect(joining(" AND "));
        String tail = (qualify.isEmpty() ? "" : "\nQUALIFY " + qualify) + InputRows.order(block, writer);
        return rows.cut(block.where())
                .flatMap(input -> stages.cut(before.over("\nFROM " + input, 2))
                        .map(totals -> head + "\nFROM " + input + "\nJOIN " + totals + on + tail))
                .map(rest -> stages.writer().substituting(block, rest));
    }

    private static String combined(WindowCall call, String before, String within) {
        return (switch (call.function()) {
                    case "min" -> "CASE WHEN %1$s < %2$s THEN %1$s ELSE coalesce(%2$s, %1$s) END";
                    case "max" -> "CASE WHEN %1$s > %2$s THEN %1$s ELSE coalesce(%2$s, %1$s) END";
                    case "sum" -> "coalesce(%1$s + %2$s, %1$s, %2$s)";
                    default -> "coalesce(%1$s, 0) + %2$s";
                })
                .formatted(before, within);
    }

    /** Whether no window over all rows is left once these calls are split, and no other call needs the WINDOW clause. */
    private static boolean areAllWithoutPartition(List<WindowCall> calls, Select block) {
        Operands text =
                new Operands(Expr.concat(List.of(block.head(), block.tail())).pieces());
        long all = IntStream.range(0, text.size())
                .filter(i -> text.word(i).equals("over"))
                .count();
        return IntStream.range(0, text.size()).anyMatch(i -> text.word(i).startsWith("window "))
                ? all == calls.size()
                : block.windows().stream().filter(List::isEmpty).count() == calls.size();
    }

    /** Whether the call's value is the same when it is put together from parts, as a sum of floats is not. */
    private static boolean isExact(WindowCall call, SqlType type) {
        return !new Operands(call.call()).word(2).equals("distinct")
                && (isExtreme(call)
                        ? type.hasOneSpelling() && (type.isNumber() || type.isTime())
                        : type.isExactNumber()
                                && (call.function().matches("sum|count") || POSITIONS.contains(call.function())));
    }

    private static boolean isExtreme(WindowCall call) {
        return call.function().matches("min|max");
    }

    /** Empty unless the window runs from the first row to the current one. */
    private static Optional<SortKey> sortKey(WindowCall call, Select block, Stages stages) {
        Operands window = new Operands(call.window());
        int end = next(window, word -> word.matches(",|asc|desc|nulls|using") || FRAMES.contains(word));
        String direction = words(window, end, next(window, word -> word.equals(",") || FRAMES.contains(word)));
        if (end <= 2
                || !direction.matches("(asc|desc)? ?(nulls (first|last))?")
                || !words(window, next(window, FRAMES::contains), window.size()).matches(FROM_THE_START)
                || !Expr.of(call.window()).subqueries().isEmpty()
                || !Expr.of(call.call()).subqueries().isEmpty()) {
            return Optional.empty();
        }
        Expr key = Expr.of(window.pieces(2, end));
        boolean isId = key.column()
                .filter(ref -> stages.keys().isKey(ref.item().rel(), Set.of(ref.index())))
                .isPresent();
        return Optional.of(new SortKey(text(key.pieces(), stages), direction.isEmpty() ? "" : " " + direction, isId))
                .filter(any -> !key.refs().isEmpty() && block.items().containsAll(key.items()));
    }

    /** The first such word after ORDER BY and outside brackets, or the end. */
    private static int next(Operands window, Predicate<String> test) {
        return IntStream.iterate(2, i -> i < window.size(), window::after)
                .filter(i -> test.test(window.word(i)))
                .findFirst()
                .orElse(window.size());
    }

    private static String words(Operands window, int start, int end) {
        return IntStream.range(start, end).mapToObj(window::word).collect(joining(" "));
    }

    private static String text(List<Expr.Piece> pieces, Stages stages) {
        return stages.writer().standalone(Expr.of(pieces));
    }
}

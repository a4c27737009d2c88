package org.incrementaljdbc.differential;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Scalar pieces of SQL over the given columns. No result depends on the order of rows. */
record Expressions(Dice dice, Syntax syntax, List<String> columns) {
    Expressions over(List<String> others) {
        return new Expressions(dice, syntax, others);
    }

    /** A whole number. */
    String column() {
        return column(Type.NUMBER).orElseThrow();
    }

    Optional<String> column(Type type) {
        return dice.any(
                columns.stream().filter(column -> Type.of(column) == type).toList());
    }

    /** At times, a column that can be selected and compared, and is no whole number. */
    Optional<String> typedColumn(int percent) {
        return otherColumn(percent).filter(column -> Type.of(column) != Type.JSON_TEXT);
    }

    String anyColumn() {
        return typedColumn(25).orElseGet(this::column);
    }

    /** A whole number. Usually a plain column, since changes are traced through those. */
    String value() {
        return switch (dice.between(0, 19)) {
            case 0 -> column() + " % 2";
            case 1 -> column() + " + " + column();
            case 2 -> "coalesce(" + column() + ", " + dice.pick("0", "1", column()) + ")";
            case 3 -> "CASE WHEN " + predicate() + " THEN " + column() + " ELSE " + dice.pick("NULL", "2") + " END";
            case 4, 5 ->
                otherColumn(100)
                        .map(other -> fill(Type.of(other).numbers(), other))
                        .orElseGet(this::column);
            default -> column();
        };
    }

    List<String> values(int most) {
        return IntStream.range(0, dice.between(1, most))
                .mapToObj(i -> value())
                .distinct()
                .toList();
    }

    /** What to group or partition by. */
    List<String> groups(int most) {
        return IntStream.range(0, dice.between(1, most))
                .mapToObj(i -> typedColumn(30).orElseGet(this::value))
                .distinct()
                .toList();
    }

    /** One of the templates, around the column. */
    String fill(List<String> templates, String column) {
        return dice.pick(templates).replace("%s", column);
    }

    String predicate() {
        Optional<String> other = otherColumn(40);
        if (other.isPresent()) {
            return fill(Type.of(other.get()).predicates(), other.get());
        }
        return switch (dice.between(0, 9)) {
            case 0 -> anyColumn() + " IS NULL";
            case 1 -> anyColumn() + " IS NOT NULL";
            case 2 -> "(" + predicate() + " OR " + predicate() + ")";
            case 3 -> column() + dice.pick(" IN", " NOT IN") + " (1, 3)";
            case 4 -> column() + dice.pick(" <= ", " <> ") + column();
            case 5 -> "coalesce(" + column() + ", 0) < 3";
            default -> column() + dice.pick(" > ", " <> ", " <> ", " >= ") + dice.between(1, 2);
        };
    }

    /** A column of these against one of the others, of the same type. */
    String comparison(String operator, Expressions others) {
        return typedColumn(20)
                .flatMap(mine -> others.column(Type.of(mine)).map(theirs -> mine + operator + theirs))
                .orElseGet(() -> column() + operator + others.column());
    }

    /** At times, a condition under which at most one row of the relation matches. */
    Optional<String> perhapsByKey(Relation other) {
        boolean suits =
                !other.key().isEmpty() && other.key().stream().allMatch(column -> Type.of(column) == Type.NUMBER);
        return suits && dice.chance(30)
                ? Optional.of(other.key().stream()
                        .map(column -> column + " = " + column())
                        .collect(joining(" AND ")))
                : Optional.empty();
    }

    /** Over the columns of the last item of a join, or over all the others. Empty if there is no join. */
    Optional<Expressions> side(boolean last) {
        String column = columns.get(columns.size() - 1);
        String alias = column.substring(0, column.indexOf('.') + 1);
        Map<Boolean, List<String>> sides =
                columns.stream().collect(Collectors.partitioningBy(any -> any.startsWith(alias)));
        return sides.values().stream()
                        .allMatch(side -> over(side).column(Type.NUMBER).isPresent())
                ? Optional.of(over(sides.get(last)))
                : Optional.empty();
    }

    /** A whole number. */
    String aggregate() {
        if (syntax.is("postgresql") && dice.chance(8)) {
            return dice.chance(50)
                    ? "CAST(" + dice.pick("bool_and(", "bool_or(") + predicate() + ") AS int)"
                    : "CAST(floor(" + dice.pick("variance(", "stddev_pop(") + value() + ") * 10) AS int)";
        }
        String call = fill(
                List.of(
                        "count(*)",
                        "count(*)",
                        "count(%s)",
                        "sum(%s)",
                        "sum(%s)",
                        "sum(%s)",
                        "min(%s)",
                        "max(%s)",
                        "avg(%s)",
                        "sum(DISTINCT %s)"),
                value());
        if (dice.chance(10)) {
            call = "count(DISTINCT " + anyColumn() + ")";
        }
        String filtered =
                dice.chance(15) && !syntax.isMysqlFamily() ? call + " FILTER (WHERE " + predicate() + ")" : call;
        return call.startsWith("avg") ? "CAST(floor(" + filtered + " * 2) AS int)" : filtered;
    }

    /** Functions and frames that tell peers apart are used only where a key breaks every tie. */
    String window(List<String> partition, List<String> key) {
        String over = " OVER (" + (partition.isEmpty() ? "" : "PARTITION BY " + String.join(", ", partition) + " ");
        String ordered = over + "ORDER BY " + anyColumn() + direction();
        if (!key.isEmpty() && dice.chance(50)) {
            String total = ordered + ", " + String.join(", ", key);
            if (dice.chance(50)) {
                return fill(List.of("row_number()", "row_number()", "lag(%s)", "lead(%s)", "ntile(2)"), column())
                        + total + ")";
            }
            return fill(List.of("sum(%s)", "sum(%s)", "min(%s)", "first_value(%s)"), column())
                    + total
                    + dice.pick(
                            "",
                            " ROWS UNBOUNDED PRECEDING",
                            " ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING",
                            " ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING")
                    + ")";
        }
        return dice.chance(60)
                ? fill(List.of("rank()", "dense_rank()", "sum(%s)", "sum(%s)", "count(%s)"), column()) + ordered + ")"
                : fill(List.of("count(*)", "max(%s)", "sum(%s)"), column()) + over.stripTrailing() + ")";
    }

    String direction() {
        return dice.pick("", " DESC")
                + (dice.chance(20) && !syntax.isMysqlFamily() ? dice.pick(" NULLS FIRST", " NULLS LAST") : "");
    }

    private Optional<String> otherColumn(int percent) {
        return dice.chance(percent)
                ? dice.any(columns.stream()
                        .filter(column -> Type.of(column) != Type.NUMBER)
                        .toList())
                : Optional.empty();
    }
}

package org.incrementaljdbc.differential;

import java.util.List;
import java.util.stream.IntStream;

/** Scalar pieces of SQL over the given columns. No result depends on the order of rows. */
record Expressions(Dice dice, List<String> columns) {
    String column() {
        return dice.pick(columns);
    }

    /** Usually a plain column, since those are what a scope is made of. */
    String value() {
        return switch (dice.between(0, 19)) {
            case 0 -> column() + " % 2";
            case 1 -> column() + " + " + column();
            case 2 -> "coalesce(" + column() + ", " + dice.pick("0", "1", column()) + ")";
            case 3 -> "CASE WHEN " + predicate() + " THEN " + column() + " ELSE " + dice.pick("NULL", "2") + " END";
            default -> column();
        };
    }

    List<String> values(int most) {
        return IntStream.range(0, dice.between(1, most))
                .mapToObj(i -> value())
                .distinct()
                .toList();
    }

    String predicate() {
        return switch (dice.between(0, 9)) {
            case 0 -> column() + " IS NULL";
            case 1 -> column() + " IS NOT NULL";
            case 2 -> "(" + predicate() + " OR " + predicate() + ")";
            case 3 -> column() + dice.pick(" IN", " NOT IN") + " (1, 3)";
            case 4 -> column() + dice.pick(" <= ", " <> ") + column();
            case 5 -> "coalesce(" + column() + ", 0) < 3";
            default -> column() + dice.pick(" > ", " <> ", " <> ", " >= ") + dice.between(1, 2);
        };
    }

    String aggregate() {
        return dice.pick(
                        "count(*)",
                        "count(%s)",
                        "sum(%s)",
                        "sum(%s)",
                        "min(%s)",
                        "max(%s)",
                        "count(DISTINCT %s)",
                        "CAST(floor(avg(%s) * 2) AS int)")
                .replace("%s", value());
    }

    /** Functions that tell peers apart are used only where a key breaks every tie. */
    String window(List<String> partition, List<String> key) {
        String over = " OVER (PARTITION BY " + String.join(", ", partition);
        String ordered = over + " ORDER BY " + column() + dice.pick("", " DESC");
        if (!key.isEmpty() && dice.chance(40)) {
            return dice.pick("row_number()", "lag(" + column() + ")") + ordered + ", " + String.join(", ", key) + ")";
        }
        return dice.chance(50)
                ? dice.pick("rank()", "dense_rank()", "sum(" + column() + ")") + ordered + ")"
                : dice.pick("count(*)", "max(" + column() + ")") + over + ")";
    }
}

package org.incrementaljdbc.differential;

import static org.incrementaljdbc.differential.Relation.concat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.incrementaljdbc.testing.Capability;

/** Joins a FROM clause to what is no plain table: a LATERAL subquery, a table function, an as-of lookup or a spine. */
record Laterals(Dice dice, Syntax syntax, FromGenerator froms) {
    Relation extend(Relation left, int depth) {
        List<Supplier<Relation>> choices = new ArrayList<>();
        choices.add(() -> spine(left));
        if (syntax.has(Capability.LATERAL)) {
            choices.add(() -> subquery(left, depth));
            choices.add(() -> subquery(left, depth));
        }
        if (syntax.hasArrays()) {
            choices.add(() -> function(left));
        }
        if (syntax.is("duckdb")) {
            choices.add(() -> asOf(left, depth));
        }
        return dice.pick(choices).get();
    }

    private Relation subquery(Relation left, int depth) {
        Relation from = froms.aliasedItem(depth - 1);
        Expressions outer = expressions(left);
        Expressions inner = expressions(from);
        String body = " FROM " + from.sql() + " WHERE " + inner.comparison(" = ", outer);
        int shape = dice.between(0, 3);
        int rows = dice.chance(70) ? 1 : 2;
        String time = inner.column();
        String select = switch (shape) {
            case 0 -> inner.aggregate() + " AS x, " + inner.aggregate() + " AS y" + body;
            case 1 -> inner.value() + " AS x, " + inner.column() + " + " + outer.column() + " AS y" + body;
            default ->
                time + " AS x, " + inner.value() + " AS y" + body
                        + (dice.chance(60) && syntax.limitsUnderAnyCorrelation()
                                ? " AND " + time + " <= " + outer.column()
                                : "")
                        + " ORDER BY x DESC, y LIMIT " + rows;
        };
        boolean oneRow = shape == 0 || (shape > 1 && rows == 1);
        Relation right = new Relation("(SELECT " + select + ")", List.of("x", "y"), List.of()).aliased(froms.name("t"));
        return lateral(left, right.sql(), right.columns(), oneRow ? left.key() : List.of());
    }

    private Relation function(Relation left) {
        Expressions outer = expressions(left);
        String alias = froms.name("t");
        String call = outer.column(Type.ARRAY)
                .or(() -> outer.column(Type.JSON).map(this::listOf))
                .map(array -> "unnest(" + array + ")")
                .orElseGet(() -> dice.pick(
                        "unnest(ARRAY[" + outer.column() + ", " + outer.column() + "])",
                        "generate_series(1, CAST(" + outer.column() + " % 3 AS int))"));
        if (dice.chance(30)) {
            List<String> key = left.key().isEmpty() ? List.of() : concat(left.key(), List.of(alias + ".y"));
            return lateral(
                    left, call + " WITH ORDINALITY AS " + alias + "(x, y)", List.of(alias + ".x", alias + ".y"), key);
        }
        return lateral(left, call + " AS " + alias + "(x)", List.of(alias + ".x"), List.of());
    }

    private String listOf(String json) {
        return syntax.is("duckdb")
                ? "CAST(" + json + " -> 'list' AS int[])"
                : "CAST(translate(" + json + " ->> 'list', '[]', '{}') AS int[])";
    }

    private Relation lateral(Relation left, String right, List<String> columns, List<String> key) {
        String join = dice.chance(50) ? " LEFT JOIN LATERAL " + right + " ON true" : " CROSS JOIN LATERAL " + right;
        return new Relation(left.sql() + join, concat(left.columns(), columns), key);
    }

    /** The right side is grouped, so that no two of its rows tie. */
    private Relation asOf(Relation left, int depth) {
        Relation from = froms.aliasedItem(depth - 1);
        Expressions inner = expressions(from);
        Expressions outer = expressions(left);
        String alias = froms.name("t");
        String sql =
                "%s ASOF %sJOIN (SELECT %s AS x, %s AS y, %s AS z FROM %s GROUP BY 1, 2) %7$s ON %8$s = %7$s.x AND %9$s >= %7$s.y"
                        .formatted(
                                left.sql(),
                                dice.pick("", "LEFT "),
                                inner.column(),
                                inner.column(),
                                inner.aggregate(),
                                from.sql(),
                                alias,
                                outer.column(),
                                outer.column());
        return new Relation(sql, concat(left.columns(), List.of(alias + ".x", alias + ".y", alias + ".z")), left.key());
    }

    /** Every day, or every number, of a range, with the rows that fall on it. */
    private Relation spine(Relation rows) {
        Expressions expressions = expressions(rows);
        String alias = froms.name("t");
        String time =
                expressions.column(Type.TIME).filter(any -> syntax.hasArrays()).orElse("");
        String column = alias + (time.isEmpty() ? ".x" : ".seen");
        String spine;
        if (!time.isEmpty()) {
            spine = "generate_series(TIMESTAMP '2024-01-01', TIMESTAMP '2024-01-04', INTERVAL '1 day') AS " + alias
                    + "(seen)";
        } else if (syntax.hasArrays()) {
            spine = dice.pick("generate_series(0, 3)", "(VALUES (0), (1), (2), (3))") + " AS " + alias + "(x)";
        } else {
            spine = "(SELECT 0 AS x UNION ALL SELECT 1 UNION ALL SELECT 2) " + alias;
        }
        String on = (time.isEmpty() ? expressions.column() : "CAST(" + time + " AS date)")
                + dice.pick(" = ", " = ", " <= ")
                + column;
        String sql = rows.sql().contains(" JOIN ")
                ? rows.sql() + " RIGHT JOIN " + spine
                : spine + " LEFT JOIN " + rows.sql();
        List<String> key = rows.key().isEmpty() ? List.of() : concat(List.of(column), rows.key());
        return new Relation(sql + " ON " + on, concat(List.of(column, column), rows.columns()), key);
    }

    private Expressions expressions(Relation relation) {
        return new Expressions(dice, syntax, relation.columns());
    }
}

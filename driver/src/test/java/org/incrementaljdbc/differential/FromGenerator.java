package org.incrementaljdbc.differential;

import static org.incrementaljdbc.differential.Relation.concat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.incrementaljdbc.testing.Capability;

/** Makes FROM clauses: tables, subqueries, CTEs and views, and joins of them. */
final class FromGenerator {
    private static final int MOST_SCANS = 5;

    private final Dice dice;
    private final Syntax syntax;
    private final List<Relation> tables;
    private final String viewStem;
    private final IntFunction<Relation> selects;
    private final List<String> views = new ArrayList<>();
    private final Deque<Map<String, Relation>> cteScopes = new ArrayDeque<>();
    private int names;
    private int scans;

    FromGenerator(Dice dice, Syntax syntax, List<Relation> tables, String viewStem, IntFunction<Relation> selects) {
        this.dice = dice;
        this.syntax = syntax;
        this.tables = tables;
        this.viewStem = viewStem;
        this.selects = selects;
    }

    List<String> views() {
        return List.copyOf(views);
    }

    boolean hasRoom() {
        return scans < MOST_SCANS;
    }

    /** A SELECT with the WITH clause that it needs. */
    Relation statement(int depth) {
        cteScopes.push(new LinkedHashMap<>());
        Relation select = selects.apply(depth);
        StringJoiner with = new StringJoiner(", ", "WITH ", " ").setEmptyValue("");
        cteScopes.pop().forEach((name, cte) -> with.add(name + " AS (" + cte.sql() + ")"));
        return select.withSql(with + select.sql());
    }

    Relation from(int depth) {
        if (hasRoom() && dice.chance(14)) {
            Relation left = aliasedItem(depth);
            return new Laterals(dice, syntax, this)
                    .extend(dice.chance(20) ? on(left, aliasedItem(depth)) : left, depth);
        }
        Relation first = item(depth);
        if (!hasRoom() || dice.chance(55)) {
            return dice.chance(30) ? first.withSql(first.sql() + " " + name("t")) : first.aliased(name("t"));
        }
        Relation second = first.sql().startsWith("cte") && dice.chance(50) ? first : item(depth);
        List<String> shared = first.columns().stream()
                .filter(column -> second.columns().contains(column) && Type.of(column) != Type.JSON_TEXT)
                .toList();
        // H2 calls a shared column ambiguous in most clauses.
        if (!shared.isEmpty() && dice.chance(20) && !syntax.isH2()) {
            return using(first.aliased(name("t")), second.aliased(name("t")), dice.pick(shared));
        }
        Relation joined = on(first.aliased(name("t")), second.aliased(name("t")));
        return hasRoom() && dice.chance(20) ? on(joined, aliasedItem(depth)) : joined;
    }

    Relation aliasedItem(int depth) {
        return item(depth).aliased(name("t"));
    }

    private Relation item(int depth) {
        if (depth <= 0 || !hasRoom() || dice.chance(35)) {
            scans++;
            return dice.pick(tables);
        }
        return switch (dice.between(0, 4)) {
            case 0, 1 -> cte(depth - 1);
            // The driver does not look inside Trino's and Spark's views, so their tables could not be listed.
            case 2 -> syntax.is("trino", "spark") ? cte(depth - 1) : view(depth - 1);
            default -> {
                Relation subquery = statement(depth - 1);
                yield subquery.withSql("(" + subquery.sql() + ")");
            }
        };
    }

    private Relation cte(int depth) {
        Map<String, Relation> scope = cteScopes.element();
        if (!scope.isEmpty() && dice.chance(40)) {
            scans += 2;
            String again = dice.pick(List.copyOf(scope.keySet()));
            return scope.get(again).withSql(again);
        }
        Relation select = selects.apply(depth);
        String name = name("cte");
        scope.put(name, select);
        return select.withSql(name);
    }

    private Relation view(int depth) {
        Relation select = statement(depth);
        String name = "{" + name(viewStem) + "}";
        views.add("CREATE VIEW " + name + " AS " + select.sql());
        return select.withSql(name);
    }

    private Relation on(Relation left, Relation right) {
        List<String> columns = concat(left.columns(), right.columns());
        String kind = joinKind();
        Expressions expressions = new Expressions(dice, syntax, columns);
        String operator = !kind.contains("FULL") && dice.chance(8) ? " < " : " = ";
        Expressions ofLeft = expressions.over(left.columns());
        String condition = ofLeft.perhapsByKey(right)
                .orElseGet(() -> ofLeft.comparison(operator, expressions.over(right.columns())));
        if (dice.chance(25)) {
            condition += " AND " + expressions.predicate();
        }
        return new Relation(
                left.sql() + kind + right.sql() + " ON " + condition, columns, joinedKey(left, kind, right));
    }

    private Relation using(Relation left, Relation right, String column) {
        String kind = joinKind();
        List<String> columns = concat(List.of(column, column), concat(left.columns(), right.columns()));
        return new Relation(
                left.sql() + kind + right.sql() + " USING (" + column + ")", columns, joinedKey(left, kind, right));
    }

    private String joinKind() {
        String full = syntax.has(Capability.FULL_JOIN) ? " FULL JOIN " : " LEFT JOIN ";
        return dice.pick(" JOIN ", " JOIN ", " LEFT JOIN ", " LEFT JOIN ", " RIGHT JOIN ", full);
    }

    /** A full join has none: each side may give an unmatched row whose key is all NULL. */
    private static List<String> joinedKey(Relation left, String kind, Relation right) {
        boolean known = !left.key().isEmpty() && !right.key().isEmpty() && !kind.contains("FULL");
        return known ? concat(left.key(), right.key()) : List.of();
    }

    String name(String stem) {
        return stem + ++names;
    }
}

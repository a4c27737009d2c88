package org.incrementaljdbc.differential;

import static java.util.stream.Collectors.joining;
import static org.incrementaljdbc.differential.Relation.concat;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.incrementaljdbc.testing.Capability;

/** A random FROM and WHERE, and the ways to finish a SELECT around them. */
final class Block {
    private final Dice dice;
    private final Syntax syntax;
    private final FromGenerator froms;
    private final Subqueries subqueries;
    private final int depth;
    private final Relation from;
    private final Expressions expressions;
    private final SelectList list;
    private final String body;

    Block(Dice dice, Syntax syntax, FromGenerator froms, int depth) {
        this.dice = dice;
        this.syntax = syntax;
        this.froms = froms;
        this.subqueries = new Subqueries(dice, syntax, froms);
        this.depth = depth;
        this.from = froms.from(depth);
        this.expressions = new Expressions(dice, syntax, from.columns());
        this.list = new SelectList(dice, from);
        StringJoiner where = new StringJoiner(dice.pick(" AND ", " AND ", " OR "), " WHERE ", "").setEmptyValue("");
        if (dice.chance(35)) {
            where.add(expressions.predicate());
        }
        if (froms.hasRoom() && dice.chance(20)) {
            where.add(subqueries.predicate(expressions, depth));
        }
        this.body = " FROM " + from.sql() + where;
    }

    Expressions expressions() {
        return expressions;
    }

    String body() {
        return body;
    }

    Relation projected() {
        List<String> key = usually(from.key());
        addValues();
        if (froms.hasRoom() && dice.chance(20)) {
            list.add(subqueries.scalar(expressions, depth));
        }
        if (dice.chance(5)) {
            return finish("", " ORDER BY " + expressions.anyColumn() + " DESC, " + everyOutput() + limit(), key);
        }
        return finish("", perhapsLimit(), key);
    }

    Relation grouped() {
        // Reports mostly group by one side of a join, and add up the other.
        boolean bySides = dice.chance(40);
        Expressions grouped = expressions.side(false).filter(any -> bySides).orElse(expressions);
        Expressions addedUp = expressions.side(true).filter(any -> bySides).orElse(expressions);
        List<String> groups = dice.chance(15) ? List.of() : grouped.groups(2);
        List<String> numbers =
                groups.stream().filter(group -> Type.of(group) == Type.NUMBER).toList();
        List<String> key = List.of();
        if (!numbers.isEmpty() && dice.chance(8)) {
            list.add(syntax.hash(numbers), Type.TEXT);
        } else if (!groups.isEmpty() && dice.chance(6)) {
            list.add(groups.get(0));
        } else {
            key = usually(groups);
        }
        List<String> aggregates = addAggregates(addedUp);
        // In its own mode, H2 takes a number there for a constant.
        boolean byPosition = !key.isEmpty() && dice.chance(30) && !syntax.is("h2");
        StringJoiner tail = new StringJoiner(", ", " GROUP BY ", "").setEmptyValue("");
        groups.forEach(group -> tail.add(byPosition ? list.position(group) : group));
        if (!groups.isEmpty() && dice.chance(18)) {
            List<String> partition = dice.chance(50) ? List.of() : groups.subList(0, 1);
            list.add(expressions.over(concat(groups, aggregates)).window(partition, groups));
        }
        return finish("", tail + having() + perhapsLimit(), key);
    }

    /** ROLLUP, CUBE or GROUPING SETS. */
    Relation subtotaled() {
        List<String> groups = IntStream.range(0, dice.between(1, 3))
                .mapToObj(i -> expressions.anyColumn())
                .distinct()
                .toList();
        String all = String.join(", ", groups);
        usually(groups);
        addAggregates(expressions);
        if (syntax.isMysqlFamily()) {
            return finish("", " GROUP BY " + all + " WITH ROLLUP", List.of());
        }
        String first = groups.get(0);
        String last = groups.get(groups.size() - 1);
        if (dice.chance(40)) {
            list.add("grouping(" + last + ")");
        }
        String sets = dice.pick(
                "ROLLUP (" + all + ")",
                "CUBE (" + all + ")",
                first + ", ROLLUP (" + all + ")",
                "GROUPING SETS ((" + all + "), (" + last + "), (" + dice.pick("", first) + "))");
        return finish("", " GROUP BY " + sets + having() + perhapsLimit(), List.of());
    }

    Relation distinct() {
        addValues();
        return finish("DISTINCT ", perhapsLimit(), list.names());
    }

    Relation distinctOn() {
        List<String> groups =
                List.of(expressions.anyColumn(), expressions.anyColumn()).subList(0, dice.between(1, 2));
        List<String> key = usually(groups);
        addValues();
        String on = String.join(", ", groups);
        return finish("DISTINCT ON (" + on + ") ", " ORDER BY " + on + ", " + everyOutput(), key);
    }

    Relation windowed() {
        List<String> partition = dice.chance(30) ? List.of() : expressions.groups(2);
        List<String> key = usually(from.key());
        if (dice.chance(60)) {
            list.add(partition);
        }
        addValues();
        String window = expressions.window(partition, from.key());
        if (syntax.has(Capability.QUALIFY) && dice.chance(35)) {
            return finish("", " QUALIFY " + window + " <= 2", key);
        }
        list.add(window);
        if (dice.chance(20)) {
            list.add(expressions.window(dice.chance(70) ? partition : expressions.groups(2), from.key()));
        }
        return finish("", perhapsLimit(), key);
    }

    /** The first rows of each partition. */
    Relation ranked() {
        List<String> partition = expressions.groups(2);
        String first = expressions.anyColumn();
        List<String> key = usually(from.key());
        list.add(partition);
        list.add(first);
        String order =
                " OVER (PARTITION BY " + String.join(", ", partition) + " ORDER BY " + first + expressions.direction();
        String place = list.add(
                from.key().isEmpty() || dice.chance(40)
                        ? "rank()" + order + ")"
                        : "row_number()" + order + ", " + String.join(", ", from.key()) + ")");
        Relation all = finish("", "", key);
        return new Relation(
                "SELECT * FROM (" + all.sql() + ") AS ranked WHERE " + place
                        + dice.pick(" = 1", " = 2", " <= 2", " < 4"),
                list.names(),
                key);
    }

    private void addValues() {
        list.add(expressions.values(3));
        for (int i = 0; i < 2; i++) {
            expressions
                    .typedColumn(50)
                    .ifPresent(column -> addTyped(Type.of(column).scalars(), column));
        }
    }

    /** Returns those that are whole numbers. */
    private List<String> addAggregates(Expressions of) {
        List<String> aggregates = IntStream.range(0, dice.between(1, 3))
                .mapToObj(i -> of.aggregate())
                .toList();
        list.add(aggregates);
        of.typedColumn(50).ifPresent(column -> addTyped(Type.of(column).aggregates(), column));
        return aggregates;
    }

    private void addTyped(List<String> templates, String column) {
        if (!templates.isEmpty()) {
            list.add(expressions.fill(templates, column), Type.of(column));
        }
    }

    private String having() {
        if (!dice.chance(22)) {
            return "";
        }
        String bound = froms.hasRoom() && dice.chance(25) ? subqueries.uncorrelatedScalar(depth) : "1";
        return " HAVING " + expressions.aggregate() + " > " + bound;
    }

    private String perhapsLimit() {
        return dice.chance(12) ? " ORDER BY " + everyOutput() + limit() : "";
    }

    private String limit() {
        return syntax.limit(dice.between(1, 4), dice.chance(30) ? dice.between(1, 2) : 0);
    }

    /** An order in which only equal rows tie. */
    private String everyOutput() {
        List<String> names = list.names();
        List<String> shuffled = new ArrayList<>();
        names.forEach(name -> shuffled.add(dice.between(0, shuffled.size()), name));
        boolean byName = dice.chance(50);
        return shuffled.stream()
                .map(name -> (byName ? name : String.valueOf(names.indexOf(name) + 1)) + expressions.direction())
                .collect(joining(", "));
    }

    /** Most queries select their key. Returns its output names, or none if it was left out. */
    private List<String> usually(List<String> key) {
        return dice.chance(85) ? list.add(key) : List.of();
    }

    private Relation finish(String head, String tail, List<String> key) {
        return new Relation("SELECT " + head + list.sql() + body + tail, list.names(), key);
    }
}

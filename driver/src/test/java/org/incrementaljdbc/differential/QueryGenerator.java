package org.incrementaljdbc.differential;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.incrementaljdbc.testing.Capability;
import org.incrementaljdbc.testing.EngineFixture;

/** Makes a random SELECT whose rows depend on the sources' rows alone. */
final class QueryGenerator {
    private final Dice dice;
    private final EngineFixture engine;
    private final FromGenerator froms;

    private QueryGenerator(Dice dice, EngineFixture engine, List<Source> sources) {
        this.dice = dice;
        this.engine = engine;
        this.froms = new FromGenerator(dice, engine, sources, this::select);
    }

    static Query generate(Dice dice, EngineFixture engine, List<Source> sources) {
        FromGenerator froms = new QueryGenerator(dice, engine, sources).froms;
        Relation select = froms.statement(dice.pick(List.of(0, 0, 1, 1, 1, 2, 2, 3)));
        return new Query(select, froms.views());
    }

    private Relation select(int depth) {
        if (froms.hasRoom() && dice.chance(10)) {
            return unionAll(depth);
        }
        Block block = block(depth);
        return switch (dice.between(0, 11)) {
            case 0, 1, 2, 3 -> block.grouped();
            case 4 -> block.distinct();
            case 5 -> engine.has(Capability.DISTINCT_ON) ? block.distinctOn() : block.distinct();
            case 6, 7 -> block.windowed();
            default -> block.projected();
        };
    }

    private Relation unionAll(int depth) {
        int width = dice.between(1, 3);
        boolean tagged = dice.chance(40);
        List<String> names = new ArrayList<>(List.of("k", "g", "v").subList(0, width));
        StringJoiner branches = new StringJoiner(" UNION ALL ");
        for (int branch = 1; branch <= 2; branch++) {
            Block block = block(depth);
            String items = names.stream()
                    .map(name -> block.expressions.value() + " AS " + name)
                    .collect(joining(", "));
            branches.add("SELECT " + items + (tagged ? ", " + branch + " AS tag" : "") + block.body);
        }
        if (tagged) {
            names.add("tag");
        }
        return new Relation(branches.toString(), names, List.of());
    }

    private Block block(int depth) {
        Relation from = froms.from(depth);
        Expressions expressions = new Expressions(dice, from.columns());
        StringJoiner where = new StringJoiner(dice.pick(" AND ", " AND ", " OR "), " WHERE ", "").setEmptyValue("");
        if (dice.chance(35)) {
            where.add(expressions.predicate());
        }
        if (froms.hasRoom() && dice.chance(20)) {
            where.add(subqueryPredicate(expressions, depth));
        }
        return new Block(from, " FROM " + from.sql() + where, depth);
    }

    private String subqueryPredicate(Expressions outer, int depth) {
        if (dice.chance(20)) {
            return outer.column() + dice.pick(" <= ", " <> ") + scalarSubquery(outer, depth);
        }
        Relation from = froms.aliasedItem(depth - 1);
        Expressions inner = new Expressions(dice, from.columns());
        if (dice.chance(60)) {
            return dice.pick("", "NOT ") + "EXISTS (SELECT 1 FROM " + from.sql() + correlation(outer, inner) + ")";
        }
        String where = dice.chance(30) ? correlation(outer, inner) : " WHERE " + inner.predicate();
        return outer.column() + dice.pick(" IN", " IN", " NOT IN") + " (SELECT " + inner.column() + " FROM "
                + from.sql() + where + ")";
    }

    private String scalarSubquery(Expressions outer, int depth) {
        Relation from = froms.aliasedItem(depth - 1);
        Expressions inner = new Expressions(dice, from.columns());
        String where = dice.chance(90) ? correlation(outer, inner) : "";
        return "(SELECT " + inner.aggregate() + " FROM " + from.sql() + where + ")";
    }

    private String correlation(Expressions outer, Expressions inner) {
        return " WHERE " + inner.column() + " = " + outer.column()
                + (dice.chance(30) ? " AND " + inner.predicate() : "");
    }

    /** A FROM and WHERE, and the ways to finish a SELECT around them. */
    private final class Block {
        private final Relation from;
        private final String body;
        private final int depth;
        private final Expressions expressions;
        private final SelectList list;

        Block(Relation from, String body, int depth) {
            this.from = from;
            this.body = body;
            this.depth = depth;
            this.expressions = new Expressions(dice, from.columns());
            this.list = new SelectList(dice, from);
        }

        Relation projected() {
            List<String> key = usually(from.key());
            list.add(expressions.values(3));
            if (froms.hasRoom() && dice.chance(15)) {
                list.add(scalarSubquery(expressions, depth));
            }
            return finish("", "", key);
        }

        Relation grouped() {
            List<String> groups = dice.chance(4) ? List.of() : expressions.values(2);
            List<String> key = usually(groups);
            IntStream.range(0, dice.between(1, 3)).forEach(i -> list.add(expressions.aggregate()));
            boolean byPosition = !key.isEmpty() && dice.chance(30);
            StringJoiner tail = new StringJoiner(", ", " GROUP BY ", "").setEmptyValue("");
            groups.forEach(group -> tail.add(byPosition ? list.position(group) : group));
            String having = dice.chance(25) ? " HAVING " + expressions.aggregate() + " > 1" : "";
            return finish("", tail + having, key);
        }

        Relation distinct() {
            return finish("DISTINCT ", "", list.add(expressions.values(3)));
        }

        Relation distinctOn() {
            List<String> groups = dice.some(from.columns(), 2);
            List<String> key = usually(groups);
            list.add(expressions.values(3));
            String on = String.join(", ", groups);
            String everyOutput = IntStream.rangeClosed(1, list.names().size())
                    .mapToObj(position -> position + dice.pick("", " DESC"))
                    .collect(joining(", "));
            return finish("DISTINCT ON (" + on + ") ", " ORDER BY " + on + ", " + everyOutput, key);
        }

        Relation windowed() {
            List<String> partition = expressions.values(2);
            List<String> key = usually(from.key());
            list.add(dice.chance(60) ? partition : expressions.values(2));
            String window = expressions.window(partition, from.key());
            if (engine.has(Capability.QUALIFY) && dice.chance(35)) {
                return finish("", " QUALIFY " + window + " <= 2", key);
            }
            list.add(window);
            if (dice.chance(20)) {
                list.add(expressions.window(dice.chance(70) ? partition : expressions.values(2), from.key()));
            }
            return finish("", "", key);
        }

        /** Most queries select their key. Returns its output names, or none if it was left out. */
        private List<String> usually(List<String> key) {
            return dice.chance(85) ? list.add(key) : List.of();
        }

        private Relation finish(String head, String tail, List<String> key) {
            return new Relation("SELECT " + head + list.sql() + body + tail, list.names(), key);
        }
    }
}

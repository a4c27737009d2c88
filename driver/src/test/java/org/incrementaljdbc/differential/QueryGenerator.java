package org.incrementaljdbc.differential;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.incrementaljdbc.testing.Capability;

/** Makes a random SELECT whose rows depend on the sources' rows alone. */
final class QueryGenerator {
    private final Dice dice;
    private final Syntax syntax;
    private final FromGenerator froms;

    private QueryGenerator(Dice dice, Syntax syntax, List<Relation> tables, String viewStem) {
        this.dice = dice;
        this.syntax = syntax;
        this.froms = new FromGenerator(dice, syntax, tables, viewStem, this::select);
    }

    static Query generate(Dice dice, Syntax syntax, List<Relation> tables, String viewStem) {
        FromGenerator froms = new QueryGenerator(dice, syntax, tables, viewStem).froms;
        Relation select = froms.statement(dice.pick(List.of(0, 0, 0, 1, 1, 1, 2, 2, 3)));
        return new Query(select, froms.views());
    }

    private Relation select(int depth) {
        if (froms.hasRoom() && dice.chance(12)) {
            return setOperation(depth);
        }
        Block block = new Block(dice, syntax, froms, depth);
        return switch (dice.between(0, 14)) {
            case 0, 1, 2, 3, 4 -> block.grouped();
            case 5 -> syntax.isH2() ? block.grouped() : block.subtotaled();
            case 6 -> block.distinct();
            case 7 -> syntax.has(Capability.DISTINCT_ON) ? block.distinctOn() : block.distinct();
            case 8, 9 -> block.windowed();
            case 10 -> block.ranked();
            default -> block.projected();
        };
    }

    private Relation setOperation(int depth) {
        List<Block> blocks = IntStream.range(0, dice.chance(20) ? 3 : 2)
                .mapToObj(i -> new Block(dice, syntax, froms, depth))
                .toList();
        List<String> numbers = List.of("k", "g", "v").subList(0, dice.between(1, 3));
        Optional<Type> shared = blocks.get(0)
                .expressions()
                .typedColumn(50)
                .map(Type::of)
                .filter(type -> blocks.stream()
                        .allMatch(block -> block.expressions().column(type).isPresent()));
        String operator = dice.pick(syntax.setOperators());
        boolean tagged = operator.equals("UNION ALL") && dice.chance(40);

        StringBuilder sql = new StringBuilder();
        for (int branch = 0; branch < blocks.size(); branch++) {
            Expressions expressions = blocks.get(branch).expressions();
            if (branch > 0) {
                sql.append(' ')
                        .append(branch == 1 ? operator : dice.pick(syntax.setOperators()))
                        .append(' ');
            }
            sql.append(numbers.stream()
                    .map(name -> expressions.value() + " AS " + name)
                    .collect(joining(", ", "SELECT ", "")));
            shared.ifPresent(type -> sql.append(", " + expressions.column(type).orElseThrow() + " AS " + type.stem()));
            sql.append(tagged ? ", " + branch + " AS tag" : "")
                    .append(blocks.get(branch).body());
        }
        List<String> names = new ArrayList<>(numbers);
        shared.ifPresent(type -> names.add(type.stem()));
        if (tagged) {
            names.add("tag");
        }
        if (dice.chance(10)) {
            sql.append(" ORDER BY ").append(String.join(", ", names)).append(syntax.limit(3, dice.between(0, 1)));
        }
        boolean distinct = blocks.size() == 2 && !operator.endsWith("ALL");
        return new Relation(sql.toString(), names, distinct ? names : List.of());
    }
}

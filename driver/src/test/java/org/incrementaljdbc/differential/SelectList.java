package org.incrementaljdbc.differential;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The items of one SELECT. Their names often repeat those of other columns, as they do in real models. */
final class SelectList {
    private static final List<String> NAMES = List.of("id", "k", "g", "v", "x", "y", "z");

    private final Dice dice;
    private final Relation from;
    private final Map<String, String> namesByExpression = new LinkedHashMap<>();

    SelectList(Dice dice, Relation from) {
        this.dice = dice;
        this.from = from;
    }

    /** Adds those that are not there yet, and returns the output name of each. */
    List<String> add(List<String> expressions) {
        return expressions.stream().map(this::add).distinct().toList();
    }

    String add(String expression) {
        return add(expression, Type.of(expression));
    }

    String add(String expression, Type type) {
        if (!namesByExpression.containsKey(expression)) {
            namesByExpression.put(expression, nameFor(expression, type));
        }
        return namesByExpression.get(expression);
    }

    List<String> names() {
        return List.copyOf(namesByExpression.values());
    }

    String position(String expression) {
        return String.valueOf(names().indexOf(add(expression)) + 1);
    }

    String sql() {
        return namesByExpression.entrySet().stream()
                .map(item -> item.getValue().equals(ownName(item.getKey()))
                        ? item.getKey()
                        : item.getKey() + " AS " + item.getValue())
                .collect(joining(", "));
    }

    private String nameFor(String expression, Type type) {
        boolean isNumber = type == Type.NUMBER;
        String name = from.columns().contains(expression) && dice.chance(80)
                ? ownName(expression)
                : isNumber ? dice.pick(NAMES) : type.stem();
        boolean hidesAnotherColumn = from.columns().contains(name) && !name.equals(expression);
        for (int n = 1; hidesAnotherColumn || namesByExpression.containsValue(name); n++) {
            name = (isNumber ? "c" : type.stem()) + n;
            hidesAnotherColumn = from.columns().contains(name);
        }
        return name;
    }

    private static String ownName(String expression) {
        return expression.replaceFirst("^\\w+\\.(\\w+)$", "$1");
    }
}

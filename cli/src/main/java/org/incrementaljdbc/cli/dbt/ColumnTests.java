package org.incrementaljdbc.cli.dbt;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;

/** The tests on a model's columns that its table can enforce. A test with thresholds of its own is left to {@code --test}. */
record ColumnTests(List<Node> tests, LexicalRules rules) {
    static ColumnTests of(Node model, Manifest manifest, LexicalRules rules) {
        return new ColumnTests(
                manifest.nodes().stream()
                        .filter(test -> test.isA("test")
                                && test.fields().is("attached_node", model.id())
                                && arguments(test).text("column_name").isPresent())
                        .filter(test -> test.fields()
                                .object("test_metadata")
                                .text("namespace")
                                .isEmpty())
                        .filter(test -> Stream.of("warn_if", "error_if")
                                .allMatch(limit ->
                                        test.config().text(limit).orElse("!= 0").equals("!= 0")))
                        .filter(test -> !test.config().text("where").orElse("").contains("{")
                                && arguments(test).texts("values").stream().noneMatch(value -> value.contains("{")))
                        .toList(),
                rules);
    }

    /** The list after the table's name, with a space before it, or nothing. */
    String checks() {
        Map<String, String> checks = new LinkedHashMap<>();
        for (Node test : tests) {
            condition(test)
                    .ifPresent(condition -> checks.putIfAbsent(
                            test.name().toLowerCase(Locale.ROOT),
                            "CONSTRAINT %s CHECK (%s)%s"
                                    .formatted(
                                            rules.quote(new Name(test.name())),
                                            test.config()
                                                            .text("where")
                                                            .map(where -> "(" + where + "\n) IS NOT TRUE OR ")
                                                            .orElse("")
                                                    + condition,
                                            warns(test) ? " ON VIOLATION WARN" : "")));
        }
        return checks.isEmpty() ? "" : checks.values().stream().collect(joining(",\n  ", " (\n  ", ")"));
    }

    /** The first column that must be unique. */
    Optional<String> uniqueColumn() {
        return tests.stream()
                .filter(test -> kind(test).equals("unique")
                        && !warns(test)
                        && test.config().text("where").isEmpty())
                .map(ColumnTests::column)
                .filter(column -> column.matches("\\w+|\"[^\"]+\""))
                .findFirst();
    }

    private Optional<String> condition(Node test) {
        Fields arguments = arguments(test);
        return switch (kind(test)) {
            case "not_null" -> Optional.of("(" + column(test) + ") IS NOT NULL");
            case "accepted_values" ->
                Optional.of(arguments.texts("values"))
                        .filter(values -> !values.isEmpty())
                        .map(values -> values.stream()
                                .map(value -> arguments.is("quote", "false") ? value : rules.literal(value))
                                .collect(joining(", ", "(" + column(test) + ") IN (", ")")));
            default -> Optional.empty();
        };
    }

    private static boolean warns(Node test) {
        return test.config().is("severity", "warn");
    }

    private static String kind(Node test) {
        return test.fields().object("test_metadata").text("name").orElse("");
    }

    private static String column(Node test) {
        return arguments(test).text("column_name").orElseThrow();
    }

    private static Fields arguments(Node test) {
        return test.fields().object("test_metadata").object("kwargs");
    }
}

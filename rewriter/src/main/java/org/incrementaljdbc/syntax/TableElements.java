package org.incrementaljdbc.syntax;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The list after a table's name: names for the SELECT's columns, and checks. Either may be left out. */
public record TableElements(List<Name> columns, List<Check> checks) {
    static final TableElements NONE = new TableElements(List.of(), List.of());

    static TableElements read(Tokens list) {
        if (list.isEmpty()) {
            throw list.error(0, "expected at least one column name");
        }
        List<Name> columns = new ArrayList<>();
        List<Check> checks = new ArrayList<>();
        for (Tokens item : list.items()) {
            if (item.size() > 1 && (item.get(0).is("constraint") || item.hasAt(0, "check", "("))) {
                checks.add(check(item, checks));
            } else {
                columns.add(column(item, columns));
            }
        }
        return new TableElements(columns, checks);
    }

    private static Name column(Tokens item, List<Name> earlier) {
        Name name = new Cursor(item).name();
        if (item.size() > 1) {
            throw item.error(
                    1, "the list takes only names and checks. Give a column its type with a cast in the SELECT");
        } else if (item.rules().indexOf(earlier, name) >= 0) {
            throw item.error(0, "the column " + name + " is listed twice. Give each its own name");
        }
        return name;
    }

    private static Check check(Tokens item, List<Check> earlier) {
        Cursor cursor = new Cursor(item);
        Name name = cursor.accept("CONSTRAINT") ? cursor.name() : new Name("check_" + (earlier.size() + 1));
        if (item.rules().indexOf(earlier.stream().map(Check::name).toList(), name) >= 0) {
            throw item.error(0, "there are two checks called " + name + ". Give each its own name");
        }
        cursor.expect("CHECK");
        Tokens condition = cursor.parenthesised();
        if (condition.isEmpty() || condition.stream().anyMatch(token -> token.is(";"))) {
            throw condition.error(0, "expected one condition");
        }
        boolean warns = cursor.accept("ON");
        if (warns) {
            cursor.expect("VIOLATION", "WARN");
        }
        cursor.expectEnd();
        return new Check(name, condition.text(), warns);
    }

    /** These, with the others' columns or checks where these have none. */
    TableElements orElse(TableElements others) {
        return new TableElements(
                columns.isEmpty() ? others.columns : columns, checks.isEmpty() ? others.checks : checks);
    }

    /** The list and a space before it, or nothing. */
    String clause(LexicalRules rules) {
        return equals(NONE)
                ? ""
                : Stream.concat(
                                columns.stream().map(rules::quote),
                                checks.stream().map(check -> check.text(rules)))
                        .collect(joining(", ", " (", ")"));
    }
}

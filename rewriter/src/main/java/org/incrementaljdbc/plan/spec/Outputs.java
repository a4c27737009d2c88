package org.incrementaljdbc.plan.spec;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Options;

/** Finds the columns that options name. */
public record Outputs(Query query, LexicalRules rules) {
    List<Integer> positions(Options options, Option option) {
        return options.names(option).stream()
                .map(name -> position(query.described(), name, option, "the SELECT", rules))
                .toList();
    }

    /** A name in a string has lost its letter case by now, so one that differs only in that will do. */
    public static int position(List<Column> columns, Name name, Option option, Object owner, LexicalRules rules) {
        List<Name> names = Column.names(columns);
        int exact = rules.indexOf(names, name);
        List<Name> alike = names.stream()
                .filter(other -> other.text().equalsIgnoreCase(name.text()))
                .toList();
        if (exact < 0 && alike.size() != 1) {
            throw Problem.UNKNOWN_COLUMN.with(
                    option, name, owner, names.stream().map(Name::text).collect(joining(", ")));
        }
        return exact >= 0 ? exact : names.indexOf(alike.get(0));
    }
}

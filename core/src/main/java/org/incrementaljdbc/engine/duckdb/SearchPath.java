package org.incrementaljdbc.engine.duckdb;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;

/** The schemas in which DuckDB looks for a name, each with its database. */
record SearchPath(List<TableName> schemas) {
    private static final LexicalRules RULES = LexicalRules.DUCKDB;

    static SearchPath of(Session session) {
        return session.first(
                        "SELECT current_setting('search_path'), current_database()",
                        row -> parse(row.getString(1), new Name(row.getString(2))))
                .orElseThrow();
    }

    /** The default database's {@code main} always comes last. */
    static SearchPath parse(String setting, Name database) {
        List<TableName> schemas = new ArrayList<>();
        for (Tokens entry : Tokens.of(setting, RULES).items()) {
            int dot = entry.find(i -> entry.get(i).is("."));
            schemas.add(new TableName(
                    dot == entry.size()
                            ? List.of(database, name(entry))
                            : List.of(name(entry.slice(0, dot)), name(entry.from(dot + 1)))));
        }
        schemas.add(new TableName(List.of(database, new Name("main"))));
        return new SearchPath(schemas.stream().distinct().toList());
    }

    private static Name name(Tokens part) {
        return part.size() == 1 && part.get(0).isName() ? part.name(0) : new Name(part.text());
    }

    /** As stored. The table's own database is left out, since a file may be attached under any name. */
    String relativeTo(TableName table) {
        return schemas.stream()
                .map(schema -> RULES.same(schema.parts().get(0), table.parts().get(0))
                        ? RULES.quote(schema.name())
                        : RULES.quote(schema))
                .collect(joining(","));
    }

    String setting() {
        return schemas.stream().map(RULES::quote).collect(joining(","));
    }

    /** The full names that a name could mean, in the order tried. */
    List<TableName> candidates(TableName name) {
        List<Name> parts = name.parts();
        Stream<List<Name>> prefixes = switch (parts.size()) {
            case 1 -> schemas.stream().map(TableName::parts);
            case 2 ->
                Stream.concat(
                        schemas.stream().map(schema -> List.of(schema.parts().get(0), parts.get(0))),
                        Stream.of(List.of(parts.get(0), new Name("main"))));
            default -> Stream.of(name.qualifiers());
        };
        return prefixes.map(prefix -> new TableName(List.of(prefix.get(0), prefix.get(1), name.name())))
                .distinct()
                .toList();
    }
}

package org.incrementaljdbc.engine.trino;

import static java.util.stream.Collectors.joining;
import static org.incrementaljdbc.engine.trino.TrinoCatalog.RULES;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * Which of a table and the tables that serve it existed at one moment.
 *
 * @param others the state, helpers and work tables
 */
record Family(Helpers helpers, boolean exists, boolean isTable, List<Name> others) {
    static final String ANY_RUN = "[0-9a-f]+";

    private static final long MANY_ROWS = 100_000;
    private static final String TABLES = """
            SELECT table_name, table_type = 'BASE TABLE' FROM %s.information_schema.tables
            WHERE %s AND (table_name = %s OR starts_with(table_name, %s)) ORDER BY 1""";

    static Family of(Session session, Helpers helpers) {
        TableName table = helpers.table();
        List<Map.Entry<Name, Boolean>> found = session.query(
                TABLES.formatted(
                        TrinoCatalog.catalogOf(table),
                        TrinoCatalog.inSchemaOf(table),
                        RULES.literal(table.name().text()),
                        RULES.literal(helpers.name("").text())),
                row -> Map.entry(new Name(row.getString(1)), row.getBoolean(2)));
        List<Name> names = found.stream().map(Map.Entry::getKey).toList();
        return new Family(
                helpers,
                names.contains(table.name()),
                found.contains(Map.entry(table.name(), true)),
                names.stream().filter(name -> !name.equals(table.name())).toList());
    }

    boolean has(TableName other) {
        return others.contains(other.name());
    }

    /** The tables that hold rows, as a {@link Journal} calls them. */
    List<String> members() {
        return Stream.concat(
                        Stream.of(Journal.TABLE).filter(any -> isTable),
                        others.stream().filter(helpers::holdsRows).map(Name::text))
                .toList();
    }

    /** Whether they hold enough rows for it to matter which files are read. */
    boolean isLarge(Session session) {
        String manifests = members().stream()
                .map(member -> "SELECT added_rows_count + existing_rows_count FROM "
                        + Journal.metadata(named(member), "manifests"))
                .collect(joining(" UNION ALL "));
        return isTable
                && session.first("SELECT sum(n) FROM (" + manifests + ") AS _manifests (n)", row -> row.getLong(1))
                                .orElseThrow()
                        >= MANY_ROWS;
    }

    TableName named(String member) {
        return member.equals(Journal.TABLE) ? helpers.table() : helpers.table().sibling(new Name(member));
    }

    /** The work tables of the runs whose names match a pattern. */
    List<TableName> workTables(String runs) {
        return others.stream()
                .filter(name -> name.text().matches(helpers.name("") + "\\w+_run" + runs))
                .map(helpers.table()::sibling)
                .toList();
    }
}

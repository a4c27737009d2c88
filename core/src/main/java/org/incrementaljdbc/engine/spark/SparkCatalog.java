package org.incrementaljdbc.engine.spark;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.dialect.spark.SparkTypes;
import org.incrementaljdbc.engine.lakehouse.Settings;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.TableReferences;

/** Reads Spark's catalog with DESCRIBE and SHOW, as there is no {@code information_schema}. */
record SparkCatalog(Session session, Settings settings) implements Catalog {
    static final LexicalRules RULES = LexicalRules.SPARK;

    /** A schema's tables and views whose names match any of some patterns between bars. A star matches any text. */
    static List<Name> tablesLike(Session session, List<Name> schema, String patterns) {
        String what = "TABLES IN " + RULES.quote(new TableName(schema)) + " LIKE " + RULES.literal(patterns);
        return Conditions.unless("SCHEMA_NOT_FOUND", () -> show(session, what, false))
                .orElse(List.of());
    }

    /** Whatever schema is asked for, the session's temporary views are listed too. */
    static List<Name> show(Session session, String what, boolean temporary) {
        return session
                .query("SHOW " + what, row -> Map.entry(new Name(row.getString(2)), row.getBoolean("isTemporary")))
                .stream()
                .filter(table -> table.getValue() == temporary)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** A view is read as it is: its text runs under the schema and settings that it was made with. */
    @Override
    public Optional<Relation> relation(TableName written) {
        TableName name = settings.qualify(written);
        return Description.find(session, name).map(found -> {
            String version = found.isView() ? Helpers.digest(found.detail("View Text")) : "";
            List<Column> columns = new SparkColumns(session).ofTable(name, found);
            return new Relation(
                    name, !found.isView(), columns, List.of(), false, null, false, found.identity(), "", version);
        });
    }

    @Override
    public Map<TableName, Routine> routines(Set<TableName> names) {
        return new SparkRoutines(session).named(names);
    }

    /** Refuses what another session would read otherwise: a variable, or a name that a temporary view has. */
    @Override
    public String unshadowed(String select) {
        requireNoVariable(select);
        String names = TableReferences.in(select, RULES).stream()
                .filter(table -> table.parts().size() == 1)
                .map(table -> table.name().text().replaceAll("\\W", "*"))
                .collect(joining("|"));
        if (!names.isEmpty()) {
            show(session, "TABLES LIKE " + RULES.literal(names), true).stream()
                    .findFirst()
                    .ifPresent(view -> {
                        throw Problem.SHADOWED.with(view);
                    });
        }
        return select;
    }

    private static void requireNoVariable(String sql) {
        if (sql.contains("${")) {
            throw Problem.SUBSTITUTED.with();
        }
    }

    @Override
    public List<Column> describe(String select) {
        requireNoVariable(select);
        List<Column> columns = new SparkColumns(session).ofQuery(select);
        for (Column column : columns) {
            if (SparkTypes.isUntyped(column.type())) {
                throw Problem.UNTYPED_COLUMN.with(column.name());
            }
        }
        return columns;
    }
}

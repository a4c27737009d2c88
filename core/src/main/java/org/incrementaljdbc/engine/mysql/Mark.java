package org.incrementaljdbc.engine.mysql;

import java.util.List;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** A constraint's name must be unique in the database and comments are the user's, so a table's mark is a default that comes to NULL. */
record Mark(Session session, Helpers helpers) {
    private static final LexicalRules RULES = LexicalRules.MYSQL;

    /** Those that would lose least by it come first. */
    private static final String COLUMNS =
            "SELECT column_name, data_type, is_nullable = 'YES' FROM information_schema.columns" + Schema.OF_TABLE
                    + " ORDER BY extra <> '', coalesce(column_default, 'NULL') <> 'NULL', is_nullable = 'NO', ordinal_position";

    private record Bearer(Name column, String type, boolean nullable) {}

    boolean isThere() {
        return isOn(helpers.table());
    }

    boolean isOn(TableName table) {
        return !bearers(table).isEmpty();
    }

    /** On the table itself, or on one that is to take its place. */
    void put(TableName table, Ddl ddl) {
        if (bearers(table).isEmpty()) {
            Bearer bearer = session.first(
                            COLUMNS,
                            row -> new Bearer(new Name(row.getString(1)), row.getString(2), row.getBoolean(3)),
                            Schema.parts(table))
                    .orElseThrow();
            ddl.alter(RULES.quote(table), marking(bearer), unmarking(bearer));
        }
    }

    void remove(Ddl ddl) {
        bearers(helpers.table())
                .forEach(bearer -> ddl.alter(RULES.quote(helpers.table()), unmarking(bearer), marking(bearer)));
    }

    /** MariaDB would work out a constant at once, and refuse it on a column that is NOT NULL. */
    private String marking(Bearer bearer) {
        return "ALTER %s SET DEFAULT (IF(YEAR(NOW()) = 0, '%s', NULL))"
                .formatted(RULES.quote(bearer.column()), helpers.mark());
    }

    /** On MySQL, DROP DEFAULT would leave not even NULL, and a large type takes only an expression. */
    private static String unmarking(Bearer bearer) {
        if (!bearer.nullable()) {
            return "ALTER " + RULES.quote(bearer.column()) + " DROP DEFAULT";
        }
        boolean plain = bearer.type().matches(".*(int|char|binary)|decimal|double|float|date.*|time.*|enum");
        return "ALTER " + RULES.quote(bearer.column()) + " SET DEFAULT " + (plain ? "(NULL)" : "(NULLIF(0, 0))");
    }

    private List<Bearer> bearers(TableName table) {
        return ServerError.NO_SUCH_TABLE.recover(() -> bearersInDefinition(table), List::of);
    }

    /** MySQL's information_schema does not show such a default on a TEXT column. */
    private List<Bearer> bearersInDefinition(TableName table) {
        return new Schema(session)
                .columnDefinitions(table).stream()
                        .filter(item ->
                                item.stream().anyMatch(token -> token.text().equals("'" + helpers.mark() + "'")))
                        .map(item -> new Bearer(
                                RULES.name(item.get(0)),
                                item.get(1).lower(),
                                item.find(i -> item.hasAt(i, "not", "null")) == item.size()))
                        .toList();
    }
}

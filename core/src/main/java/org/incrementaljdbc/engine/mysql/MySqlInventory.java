package org.incrementaljdbc.engine.mysql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.incrementaljdbc.engine.Inventory;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.TableReferences;

/** Lists from information_schema, which shows only what the login has some right to. */
record MySqlInventory(Session session) implements Inventory {
    @Override
    public List<TableName> path() {
        return session.query(
                "SELECT name FROM (SELECT DATABASE() AS name) AS own WHERE name IS NOT NULL",
                row -> TableName.of(row.getString(1)));
    }

    @Override
    public List<TableName> path(TableName table, String stored) {
        return List.of(stored.isEmpty() ? table.parent() : TableName.of(stored));
    }

    @Override
    public List<TableName> schemasWithState() {
        return session.query(
                "SELECT DISTINCT table_schema FROM information_schema.tables WHERE table_name LIKE '!_incremental!_%!_state' ESCAPE '!' ORDER BY 1",
                row -> TableName.of(row.getString(1)));
    }

    /** A schema is a database here, and the server's others are likely to be other applications'. */
    @Override
    public List<TableName> defaultSchemas() {
        List<TableName> current = path();
        if (current.isEmpty()) {
            throw Problem.NO_SCHEMA.with();
        }
        return current;
    }

    @Override
    public List<Entry> list(TableName schema) {
        return session.query(
                "SELECT table_schema, table_name, table_type = 'VIEW' FROM information_schema.tables WHERE table_schema = ? AND table_type <> 'TEMPORARY'",
                row -> new Entry(TableName.of(row.getString(1), row.getString(2)), row.getBoolean(3), null),
                schema.name().text());
    }

    /** The text is empty for a login without SHOW VIEW. */
    @Override
    public View view(TableName view) {
        return new View(
                session
                        .strings(
                                "SELECT view_definition FROM information_schema.views" + Schema.OF_TABLE,
                                Schema.parts(view))
                        .stream()
                        .flatMap(text -> TableReferences.in(text, LexicalRules.MYSQL).stream())
                        .toList(),
                List.of(view.parent()));
    }

    @Override
    public boolean mayBearMark(Helpers helpers) {
        return list(helpers.table().parent()).stream()
                .filter(entry -> !entry.isView() && !entry.name().name().text().startsWith(Helpers.PREFIX))
                .anyMatch(entry -> new Mark(session, helpers).isOn(entry.name()));
    }

    @Override
    public long bytes(List<TableName> tables) {
        return session.first(
                        "SELECT SUM(data_length + index_length) FROM information_schema.tables WHERE table_schema = ? AND FIND_IN_SET(table_name, ?)",
                        row -> row.getLong(1),
                        Schema.of(tables.get(0)),
                        tables.stream().map(table -> table.name().text()).collect(joining(",")))
                .orElseThrow();
    }
}

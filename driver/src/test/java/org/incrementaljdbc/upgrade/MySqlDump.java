package org.incrementaljdbc.upgrade;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.incrementaljdbc.testing.Client;

/** What mysqldump would write. Not every installation has that program. */
final class MySqlDump implements Dump {
    private static final String END = ";\n\n";

    @Override
    public String write(Client db, List<String> tables) {
        List<String> views = db.rows("SELECT table_name FROM information_schema.views WHERE table_schema = database()");
        List<String> statements = new ArrayList<>();
        for (String table : tables) {
            if (!views.contains(table)) {
                statements.add(db.row("SHOW CREATE TABLE " + table).get("Create Table"));
                statements.addAll(inserts(db, table));
            }
        }
        // In this order, each of the fixture's views comes after those that it reads.
        views.forEach(view -> statements.add(db.row("SHOW CREATE VIEW " + view).get("Create View")));
        db.inOrder("SHOW TRIGGERS")
                .forEach(trigger -> statements.add(
                        db.row("SHOW CREATE TRIGGER " + trigger.get("Trigger")).get("SQL Original Statement")));
        return String.join(END, statements) + ";\n";
    }

    private static List<String> inserts(Client db, String table) {
        List<Map<String, String>> columns = db.inOrder("SHOW COLUMNS FROM " + table);
        String names =
                columns.stream().map(column -> "`" + column.get("Field") + "`").collect(joining(", "));
        String values = columns.stream()
                .map(column -> (column.get("Type").matches(".*(binary|blob).*")
                                ? "ifnull(concat('x', quote(hex(`%s`))), 'NULL')"
                                : "CAST(quote(`%s`) AS char)")
                        .formatted(column.get("Field")))
                .collect(joining(", "));
        List<String> rows = db.rows("SELECT " + values + " FROM " + table);
        return rows.isEmpty()
                ? List.of()
                : List.of("INSERT INTO " + table + " (" + names + ") VALUES\n(" + String.join("),\n(", rows) + ")");
    }

    @Override
    public void restore(Client db, String dump) {
        db.run(dump.split(END, 0));
    }
}

package org.incrementaljdbc.upgrade;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.testing.Client;

/**
 * One CREATE TABLE AS for each table. A state holds locations and ids that the server chose, which no restore can repeat.
 * The dump has {@code <location of t>} and {@code <id of t>} in their place, so that the tables open as if never moved.
 */
abstract class LakehouseDump implements Dump {
    private static final String SOURCE = "orders";
    private static final Pattern PLACEHOLDER = Pattern.compile("<(location|id) of (\\w+)>");

    private final LexicalRules rules;
    private final String textType;

    private LakehouseDump(LexicalRules rules, String textType) {
        this.rules = rules;
        this.textType = textType;
    }

    /** What stands between the table's name and AS. */
    abstract String properties(Client db, String table);

    abstract String location(Client db, String table);

    abstract String id(Client db, String table);

    @Override
    public final String write(Client db, List<String> tables) {
        String dump = tables.stream()
                .sorted(Comparator.comparing(table -> table.endsWith("_state")))
                .map(table -> "CREATE TABLE %s %s AS\n%s;\n".formatted(table, properties(db, table), rows(db, table)))
                .collect(joining("\n"));
        for (String table : tables) {
            if (!table.startsWith("_")) {
                dump = dump.replace(location(db, table), "<location of " + table + ">");
            }
        }
        return dump.replace(id(db, SOURCE), "<id of " + SOURCE + ">");
    }

    private String rows(Client db, String table) {
        List<String> names = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        List<String> typed = new ArrayList<>();
        for (Map<String, String> column : db.inOrder("DESCRIBE " + table)) {
            List<String> cells = new ArrayList<>(column.values());
            names.add(cells.get(0));
            texts.add("CAST(%1$s AS %2$s) AS %1$s".formatted(cells.get(0), textType));
            typed.add("CAST(%1$s AS %2$s) AS %1$s".formatted(cells.get(0), cells.get(1)));
        }
        String values = db.inOrder("SELECT " + String.join(", ", texts) + " FROM " + table).stream()
                .map(row -> row.values().stream()
                        .map(value -> value == null ? "NULL" : rules.literal(value))
                        .collect(joining(", ", "(", ")")))
                .sorted()
                .collect(joining(",\n"));
        return "SELECT %s FROM (VALUES\n%s) AS dumped (%s)"
                .formatted(String.join(", ", typed), values, String.join(", ", names));
    }

    @Override
    public final void restore(Client db, String dump) {
        for (String statement : Dump.statements(dump)) {
            db.run(PLACEHOLDER
                    .matcher(statement)
                    .replaceAll(found -> Matcher.quoteReplacement(
                            found.group(1).equals("id") ? id(db, found.group(2)) : location(db, found.group(2)))));
        }
    }

    static final class Trino extends LakehouseDump {
        Trino() {
            super(LexicalRules.STANDARD, "varchar");
        }

        @Override
        String properties(Client db, String table) {
            return db.value("SHOW CREATE TABLE " + table)
                    .lines()
                    .filter(line -> line.startsWith("COMMENT"))
                    .collect(joining());
        }

        @Override
        String location(Client db, String table) {
            return db.value("SHOW CREATE TABLE " + table).replaceFirst("(?s).* location = '([^']*)'.*", "$1");
        }

        @Override
        String id(Client db, String table) {
            return db.value("SELECT snapshot_id FROM \"" + table + "$snapshots\" WHERE parent_id IS NULL");
        }
    }

    static final class Spark extends LakehouseDump {
        Spark() {
            super(LexicalRules.SPARK, "string");
        }

        @Override
        String properties(Client db, String table) {
            return db.inOrder("SHOW TBLPROPERTIES " + table).stream()
                    .map(property -> "'%s' = '%s'".formatted(property.get("key"), property.get("value")))
                    .collect(joining(", ", "USING delta TBLPROPERTIES (", ")"));
        }

        @Override
        String location(Client db, String table) {
            return db.row("DESCRIBE DETAIL " + table).get("location");
        }

        @Override
        String id(Client db, String table) {
            return db.row("DESCRIBE DETAIL " + table).get("id");
        }
    }
}

package org.incrementaljdbc.engine.mysql;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.incrementaljdbc.session.Session;

/** A run's temporary tables, which outlive a rollback. MySQL cannot open one twice in a statement, so each further mention gets a copy. */
final class WorkTables {
    private final Session session;
    private final Variables variables;
    private final boolean needsCopies;

    /** Each one's copies. All names are quoted. */
    private final Map<String, List<String>> tables = new LinkedHashMap<>();

    WorkTables(Session session, Variables variables, boolean needsCopies) {
        this.variables = variables;
        this.session = session;
        this.needsCopies = needsCopies;
    }

    void add(String table) {
        forgetCopies(table);
        tables.put(table, new ArrayList<>());
    }

    boolean contains(String table) {
        return tables.containsKey(table);
    }

    String namingEachOnce(String sql) {
        String result = sql;
        for (String table : needsCopies ? tables.keySet() : Set.<String>of()) {
            String[] between = result.split(Pattern.quote(table), -1);
            StringBuilder renamed = new StringBuilder(between[0]);
            for (int i = 1; i < between.length; i++) {
                renamed.append(i == 1 ? table : copy(table, i - 2)).append(between[i]);
            }
            result = renamed.toString();
        }
        return result;
    }

    private String copy(String table, int number) {
        List<String> copies = requireNonNull(tables.get(table));
        if (number == copies.size()) {
            String copy = table.substring(0, table.length() - 1) + "_" + number + "`";
            copies.add(copy);
            variables.makingColumns(() -> session.execute("CREATE TEMPORARY TABLE " + copy + " LIKE " + table));
            session.execute("INSERT INTO " + copy + " SELECT * FROM " + table);
        }
        return copies.get(number);
    }

    /** To be called when a table's rows have changed. */
    void forgetCopies(String table) {
        List<String> copies = tables.getOrDefault(table, new ArrayList<>());
        drop(copies);
        copies.clear();
    }

    void dropAll() {
        drop(Stream.concat(tables.keySet().stream(), tables.values().stream().flatMap(List::stream))
                .toList());
        tables.clear();
    }

    private void drop(List<String> names) {
        if (!names.isEmpty()) {
            session.unstoppable().execute("DROP TEMPORARY TABLE IF EXISTS " + String.join(", ", names));
        }
    }
}

package org.incrementaljdbc.engine.trino;

import static java.util.stream.Collectors.joining;
import static org.incrementaljdbc.engine.trino.TrinoCatalog.RULES;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * The current snapshot of a table and of each of its helpers at one moment.
 *
 * @param snapshots by a helper's name, or by {@link #TABLE}; 0 for a table that has never been written
 */
record Journal(SortedMap<String, Long> snapshots) {
    /** Stands for the table itself, whose name could hold any character. */
    static final String TABLE = "table";

    static Journal of(Session session, Family family) {
        SortedMap<String, Long> snapshots = new TreeMap<>();
        List<String> members = family.members();
        if (!members.isEmpty()) {
            String sql = members.stream()
                    .map(member -> "SELECT '%s', max(snapshot_id) FROM %s WHERE name = 'main'"
                            .formatted(member, metadata(family.named(member), "refs")))
                    .collect(joining("\nUNION ALL "));
            session.query(sql, row -> Map.entry(row.getString(1), row.getLong(2)))
                    .forEach(entry -> snapshots.put(entry.getKey(), entry.getValue()));
        }
        return new Journal(snapshots);
    }

    /** One of the tables in which Iceberg describes a table. */
    static String metadata(TableName table, String kind) {
        return RULES.quote(table.sibling(new Name(table.name() + "$" + kind)));
    }

    static Journal parse(String text) {
        SortedMap<String, Long> snapshots = new TreeMap<>();
        Stream.of(text.split(" ", -1))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> entry.split("=", -1))
                .forEach(entry -> snapshots.put(entry[0], Long.valueOf(entry[1])));
        return new Journal(snapshots);
    }

    String literal() {
        return RULES.literal(snapshots.entrySet().stream().map(Object::toString).collect(joining(" ")));
    }
}

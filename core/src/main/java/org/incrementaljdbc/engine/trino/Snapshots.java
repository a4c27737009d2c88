package org.incrementaljdbc.engine.trino;

import static java.util.stream.Collectors.joining;
import static org.incrementaljdbc.engine.trino.TrinoCatalog.RULES;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.incrementaljdbc.engine.lakehouse.ExistingTables;
import org.incrementaljdbc.engine.lakehouse.Journal;
import org.incrementaljdbc.engine.lakehouse.Versions;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** A journal holds each table's Iceberg snapshot, or 0 if it was never written. A holder's statements are waited for. */
final class Snapshots implements Versions {
    private static final long MANY_ROWS = 100_000;

    /** How a query's id starts. */
    private static final DateTimeFormatter STARTED =
            DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss").withZone(ZoneOffset.UTC);

    private static final String CURRENT = "SELECT snapshot_id FROM %s WHERE name = 'main'";

    /** With no join or aggregate, it runs as one stage. */
    private static final String START = """
            SELECT '%s', snapshot_id, 0 FROM (%s) AS _current
            UNION ALL SELECT '%1$s', 0, added_rows_count + existing_rows_count FROM %s""";

    /** The extra second is for a statement that has started and is not listed yet. */
    private static final String STATEMENTS = """
            SELECT %1$s < %2$d + 1000 OR count_if(starts_with(query, '/* run ' || %3$s)
                AND (state NOT IN ('FINISHED', 'FAILED') OR to_unixtime("end") * 1000 > greatest(%2$d, %1$s - %4$d))) > 0,
              count_if("user" = %5$s) > 0
            FROM system.runtime.queries""";

    /** A table's snapshot, or the rows of one of its manifests. The other number is 0. */
    private record Part(String member, long snapshot, long rows) {}

    private record Snapshot(long parent, boolean changesRows, boolean isHolders) {}

    @Override
    public Start start(Session session, ExistingTables family) {
        String sql = family.members().stream()
                .map(member -> START.formatted(
                        member, current(family.named(member)), metadata(family.named(member), "manifests")))
                .collect(joining("\nUNION ALL "));
        List<Part> parts = sql.isEmpty()
                ? List.of()
                : session.query(sql, row -> new Part(row.getString(1), row.getLong(2), row.getLong(3)));
        SortedMap<String, Long> snapshots = new TreeMap<>();
        family.members().forEach(member -> snapshots.put(member, 0L));
        parts.forEach(part -> snapshots.merge(part.member(), part.snapshot(), Long::sum));
        return new Start(
                new Journal(snapshots), parts.stream().mapToLong(Part::rows).sum() >= MANY_ROWS);
    }

    static String current(TableName table) {
        return CURRENT.formatted(metadata(table, "refs"));
    }

    /** One of the tables in which Iceberg describes a table. */
    static String metadata(TableName table, String kind) {
        return RULES.quote(table.sibling(new Name(table.name() + "$" + kind)));
    }

    @Override
    public Map<String, String> settingsFor(Journal journal) {
        return Map.of();
    }

    @Override
    public boolean listsStatements() {
        return true;
    }

    @Override
    public boolean isActive(Session session, TableName state, String holder, String login, long expires, long grace) {
        String sql = STATEMENTS.formatted(Iceberg.NOW, expires, RULES.literal(holder), grace, RULES.literal(login));
        return session.first(sql, row -> {
                    // A login always sees its own statements, this one among them.
                    if (!row.getBoolean(2)) {
                        throw Problem.CANNOT_UNDO.with(
                                "it ran as " + login + ", whose statements this login cannot see", RULES.quote(state));
                    }
                    return row.getBoolean(1);
                })
                .orElseThrow();
    }

    @Override
    public List<String> abortingWrites(Session session, ExistingTables family) {
        return List.of();
    }

    @Override
    public boolean holderWrote(Session session, ExistingTables family, TableName table, long wanted, long expires) {
        long current = session.first(current(table), row -> row.getLong(1)).orElse(0L);
        if (current == wanted) {
            return false;
        }
        String last = STARTED.format(Instant.ofEpochMilli(expires)) + "~";
        String sql = """
                SELECT snapshot_id, parent_id, operation <> 'replace', element_at(summary, 'trino_query_id') < %s
                FROM %s""".formatted(RULES.literal(last), metadata(table, "snapshots"));
        Map<Long, Snapshot> snapshots = new HashMap<>();
        session.query(
                        sql,
                        row -> Map.entry(
                                row.getLong(1), new Snapshot(row.getLong(2), row.getBoolean(3), row.getBoolean(4))))
                .forEach(entry -> snapshots.put(entry.getKey(), entry.getValue()));
        if (wanted != 0 && !snapshots.containsKey(wanted)) {
            throw family.cannotUndo("the snapshot of " + table + " from before it has expired");
        }
        boolean holder = false;
        boolean others = false;
        // A table that was replaced starts a new line, so the wanted snapshot may not be on it.
        for (Snapshot snapshot = snapshots.get(current);
                snapshot != null;
                snapshot = snapshot.parent() == wanted ? null : snapshots.get(snapshot.parent())) {
            holder |= snapshot.changesRows() && snapshot.isHolders();
            others |= snapshot.changesRows() && !snapshot.isHolders();
        }
        if (holder && others) {
            throw family.cannotUndo("someone else has written to " + table + " since");
        }
        return holder;
    }

    /** A rollback leaves the columns as they are, so a table whose columns changed is made again from its old rows. */
    @Override
    public Optional<String> rewinding(Session session, TableName table, long snapshot) {
        if (snapshot == 0) {
            return Optional.of("DELETE FROM " + RULES.quote(table));
        }
        String rows = "SELECT * FROM " + RULES.quote(table);
        String oldRows = rows + " FOR VERSION AS OF " + snapshot;
        if (!TrinoCatalog.describe(session, rows).equals(TrinoCatalog.describe(session, oldRows))) {
            return Optional.of(Ddl.of(session, table).replacing(oldRows));
        }
        List<Name> parts = table.parts();
        return Optional.of("CALL %s.system.rollback_to_snapshot(%s, %s, %d)"
                .formatted(
                        TrinoCatalog.catalogOf(table),
                        RULES.literal(parts.get(1).text()),
                        RULES.literal(parts.get(2).text()),
                        snapshot));
    }
}

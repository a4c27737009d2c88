package org.incrementaljdbc.engine.trino;

import static org.incrementaljdbc.engine.trino.TrinoCatalog.RULES;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** Puts a table and its helpers back where a journal says they were. It can itself be interrupted and done again. */
record Undo(Session session, Family family, Journal journal) {
    /** How a query's id starts. */
    private static final DateTimeFormatter STARTED =
            DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss").withZone(ZoneOffset.UTC);

    private record Snapshot(long parent, boolean changesRows, boolean isHolders) {}

    /**
     * Works out the statements, and writes nothing.
     *
     * @param expires the last moment at which the holder could start a write
     */
    List<Supplier<String>> statements(long expires) {
        List<Supplier<String>> statements = new ArrayList<>();
        Map<String, Long> current = Journal.of(session, family).snapshots();
        for (String member : current.keySet()) {
            TableName table = family.named(member);
            if (!journal.snapshots().containsKey(member)
                    && (!member.equals(Journal.TABLE) || Ddl.of(session, table).isOurs())) {
                statements.add(() -> "DROP TABLE " + RULES.quote(table));
            }
        }
        journal.snapshots().forEach((member, snapshot) -> {
            TableName table = family.named(member);
            List<TableName> setAside = family.workTables(Family.ANY_RUN).stream()
                    .filter(work -> work.name().text().startsWith(member + "_run"))
                    .toList();
            Long now = current.get(member);
            if (!setAside.isEmpty()) {
                statements.add(() -> "DROP TABLE IF EXISTS " + RULES.quote(table));
                statements.add(
                        () -> "ALTER TABLE " + RULES.quote(setAside.get(0)) + " RENAME TO " + RULES.quote(table));
                statements.add(() -> rewind(table, snapshot));
            } else if (now != null && !now.equals(snapshot) && holderWrote(table, now, snapshot, expires)) {
                statements.add(() -> rewind(table, snapshot));
            }
        });
        return statements;
    }

    /** Refuses if going back is impossible, or would take away what someone else has written since. */
    private boolean holderWrote(TableName table, long current, long wanted, long expires) {
        String last = STARTED.format(Instant.ofEpochMilli(expires)) + "~";
        String sql = """
                SELECT snapshot_id, parent_id, operation <> 'replace', element_at(summary, 'trino_query_id') < %s
                FROM %s""".formatted(RULES.literal(last), Journal.metadata(table, "snapshots"));
        Map<Long, Snapshot> snapshots = new HashMap<>();
        session.query(
                        sql,
                        row -> Map.entry(
                                row.getLong(1), new Snapshot(row.getLong(2), row.getBoolean(3), row.getBoolean(4))))
                .forEach(entry -> snapshots.put(entry.getKey(), entry.getValue()));
        if (wanted != 0 && !snapshots.containsKey(wanted)) {
            throw cannot("the snapshot of " + table + " from before it has expired");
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
            throw cannot("someone else has written to " + table + " since");
        }
        return holder;
    }

    private RuntimeException cannot(String reason) {
        return Problem.CANNOT_UNDO.with(reason, RULES.quote(family.helpers().state()));
    }

    /** A rollback leaves the columns as they are, so a table whose columns changed is made again from its old rows. */
    private String rewind(TableName table, long snapshot) {
        if (snapshot == 0) {
            return "DELETE FROM " + RULES.quote(table);
        }
        TrinoCatalog catalog = new TrinoCatalog(session);
        String rows = "SELECT * FROM " + RULES.quote(table);
        String oldRows = rows + " FOR VERSION AS OF " + snapshot;
        if (!catalog.describe(rows).equals(catalog.describe(oldRows))) {
            return Ddl.of(session, table).replacing(oldRows);
        }
        List<Name> parts = table.parts();
        return "CALL %s.system.rollback_to_snapshot(%s, %s, %d)"
                .formatted(
                        TrinoCatalog.catalogOf(table),
                        RULES.literal(parts.get(1).text()),
                        RULES.literal(parts.get(2).text()),
                        snapshot);
    }
}

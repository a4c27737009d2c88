package org.incrementaljdbc.engine.postgresql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.engine.ChangeLogs;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.engine.postgresql.LoggedTable.Attribute;
import org.incrementaljdbc.engine.postgresql.PostgresLogTable.Contents;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** What one run has seen of its sources' logs. One query asks the catalog about all of them, and another reads them all. */
final class PostgresLogLooks {
    /**
     * @param contents null unless the log is there and its function fits the source
     * @param answers what has been made of it, since a run asks several times
     */
    record Seen(LoggedTable table, @Nullable Contents contents, Map<List<?>, ChangeLogs.Look> answers) {
        /** Whether it has taken every write that its triggers were fired for. */
        boolean isIntact() {
            return contents != null && table.installed().orElseThrow().version().equals(contents.header());
        }
    }

    private final Session session;
    private final Dialect dialect;
    private final PostgresLogCatalog catalog;
    private final Transaction transaction;
    private final Map<TableName, Seen> seen = new HashMap<>();
    private final Map<List<Attribute>, Optional<String>> textVersions = new HashMap<>();
    private @Nullable List<String> lockedByUs;

    PostgresLogLooks(Session session, Dialect dialect, PostgresLogCatalog catalog, Transaction transaction) {
        this.session = session;
        this.dialect = dialect;
        this.catalog = catalog;
        this.transaction = transaction;
    }

    /** Looks at those that have not been seen yet. */
    void fetch(List<TableName> sources, boolean writes) {
        List<TableName> unseen =
                sources.stream().filter(name -> !seen.containsKey(name)).toList();
        if (unseen.isEmpty()) {
            return;
        }
        List<LoggedTable> tables = catalog.of(unseen);
        List<LoggedTable> logged = tables.stream()
                .filter(table -> new PostgresLogTriggers(dialect, table).functionFits())
                .toList();
        Map<TableName, Contents> contents = logged.isEmpty() ? Map.of() : read(logged, writes);
        tables.forEach(table -> seen.put(table.name(), new Seen(table, contents.get(table.name()), new HashMap<>())));
    }

    private Map<TableName, Contents> read(List<LoggedTable> tables, boolean writes) {
        String query = IntStream.range(0, tables.size())
                .mapToObj(i -> log(tables.get(i)).contents(i))
                .collect(joining("\nUNION ALL\n"));
        String[] readers = Collections.nCopies(tables.size(), log(tables.get(0)).readerName())
                .toArray(String[]::new);
        Map<TableName, Contents> contents = new HashMap<>();
        try {
            if (writes && !transaction.isOwn()) {
                tables.forEach(table -> transaction.writeSoon(
                        session, Step.of("number our own entries", log(table).numberOwnEntries())));
            }
            session.query(
                            query,
                            row -> Map.entry(tables.get(row.getInt(1)).name(), PostgresLogTable.contents(row)),
                            readers)
                    .forEach(entry -> contents.put(entry.getKey(), entry.getValue()));
        } catch (DatabaseFailure e) {
            throw e.sqlState().equals("42P01")
                    ? new DatabaseFailure(new SQLException("a change log has just been dropped", "40001", e), "")
                    : e;
        }
        return contents;
    }

    Seen of(TableName source) {
        fetch(List.of(source), false);
        return requireNonNull(seen.get(source));
    }

    Seen again(TableName source) {
        forget(source);
        return of(source);
    }

    void forget(TableName source) {
        seen.remove(source);
    }

    void forgetAll() {
        seen.clear();
    }

    PostgresLogTable log(LoggedTable table) {
        return new PostgresLogTable(dialect, table.installed().orElseThrow().table(), catalog.reader());
    }

    Optional<String> textVersion(List<Attribute> read) {
        return textVersions.computeIfAbsent(read, catalog::textVersion);
    }

    /** Whether this transaction made or emptied it, or a part of it. It can then truncate it again with no sign in the catalog. */
    boolean isOursAlone(LoggedTable table) {
        if (transaction.isOwn()) {
            return false;
        } else if (lockedByUs == null) {
            lockedByUs = session.strings(
                    "SELECT relation::text FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'relation' AND mode = 'AccessExclusiveLock'");
        }
        return !Collections.disjoint(lockedByUs, List.of(table.tree().split(",", -1)));
    }

    /** Whether a source was written or altered, or its log stopped, since it was seen. */
    boolean moved(List<TableName> sources) {
        List<Seen> logged =
                sources.stream().map(this::of).filter(Seen::isIntact).toList();
        if (logged.isEmpty()) {
            return false;
        }
        String written = logged.stream()
                .map(each -> log(each.table())
                        .hasMovedFrom(requireNonNull(each.contents()).now()))
                .collect(joining("\nOR ", "SELECT 1 WHERE ", ""));
        return !session.strings(written).isEmpty()
                || !catalog.of(logged.stream().map(each -> each.table().name()).toList()).stream()
                        .map(LoggedTable::version)
                        .toList()
                        .equals(logged.stream()
                                .map(each -> each.table().version())
                                .toList());
    }
}

package org.incrementaljdbc.engine.postgresql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.engine.SharedLogs;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.engine.postgresql.LoggedTable.Attribute;
import org.incrementaljdbc.engine.postgresql.PostgresLogTable.Contents;
import org.incrementaljdbc.engine.postgresql.PostgresLogTable.Reader;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Feed;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** One table's use of the logs of row images that triggers fill. Each source has one log, which all its readers share. */
final class PostgresChangeLogs implements SharedLogs {
    /** What a page holds, less a row's header and the log's own columns. */
    private static final int WIDEST_IMAGE = 7800;

    private final Session session;
    private final Dialect dialect;
    private final Transaction transaction;
    private final PostgresLogCatalog catalog;
    private final PostgresLogInstaller installer;
    private final PostgresLogRemover remover;
    private final PostgresLogLooks looks;
    private final Set<String> retired = new TreeSet<>();
    private String locking = "a source";

    PostgresChangeLogs(Session session, Dialect dialect, Helpers helpers, Transaction transaction) {
        this.session = session;
        this.dialect = dialect;
        this.transaction = transaction;
        catalog = new PostgresLogCatalog(session, dialect, helpers.table());
        installer = new PostgresLogInstaller(session, dialect, catalog);
        remover = new PostgresLogRemover(session, dialect, helpers);
        looks = new PostgresLogLooks(session, dialect, catalog, transaction);
    }

    @Override
    public void lookAt(List<Source> sources, boolean writes) {
        looks.fetch(sources.stream().map(Source::name).toList(), writes);
    }

    @Override
    public Look look(Source source, @Nullable String position) {
        PostgresLogLooks.Seen seen = looks.of(source.name());
        return seen.answers()
                .computeIfAbsent(
                        Arrays.asList(source.read(), source.tracker(), position), any -> look(seen, source, position));
    }

    private Look look(PostgresLogLooks.Seen seen, Source source, @Nullable String position) {
        LoggedTable table = seen.table();
        Optional<String> obstacle = obstacle(table, source);
        Contents contents = seen.contents();
        if (obstacle.isPresent()) {
            return new Look.Impossible(obstacle.get());
        } else if (contents == null || !serves(seen, source)) {
            return new Look.Missing();
        }
        Reader reader = contents.reader();
        if (reader == null || reader.isNew() || looks.isOursAlone(table)) {
            return new Look.Present(Feed.NONE, null);
        }
        String version = version(table, source);
        String next = version + "/" + contents.now().text();
        if (!(version + "/" + reader.position().text()).equals(position) || contents.hasGap()) {
            return new Look.Present(Feed.NONE, next);
        }
        Feed images = new Feed.Images(
                looks.log(table)
                        .images(table, table.read(source), reader.position(), contents.now(), contents.images()),
                contents.images(),
                table.rows());
        return contents.images() > 0
                ? new Look.Present(images, next)
                : new Look.Present(new Feed.Empty(images), position);
    }

    private Optional<String> obstacle(LoggedTable table, Source source) {
        List<Attribute> read = table.read(source);
        String why = null;
        if (!table.stored()) {
            why =
                    "it is not a logged table whose rows are all stored here. List the tables that it reads, or use tracking = 'compare'";
        } else if (table.secured()) {
            why = "row security can change its rows with no write. Use tracking = 'compare'";
        } else if (!table.rights().hasOwnersRole()) {
            why =
                    "only its owner can give it triggers that fire in every session. Grant the owner's role, or use tracking = 'compare'";
        } else if (table.distributed()) {
            why = "Citus and TimescaleDB move rows without firing triggers. Use tracking = 'compare'";
        } else if (read.stream().anyMatch(Attribute::virtual)
                || looks.textVersion(read).isEmpty()) {
            why = "a trigger cannot log a virtual column, or money inside another type. Use tracking = 'compare'";
        } else if (table.loggedWith(source).stream().mapToInt(Attribute::width).sum() > WIDEST_IMAGE) {
            why =
                    "the columns that are read might not fit in a row of the log. Read fewer, or use tracking = 'compare'";
        } else if (!isAskedFor(source)
                && !(table.rights().owns() && table.rights().ownerMayCreate())) {
            why = "the table's owner does not own it, or may create nothing in its schema";
        }
        return Optional.ofNullable(why);
    }

    private boolean serves(PostgresLogLooks.Seen seen, Source source) {
        LoggedTable table = seen.table();
        return seen.isIntact()
                && new PostgresLogTriggers(dialect, table).areInPlace()
                && table.logged().containsAll(table.read(source));
    }

    /** The log has a column only from when the first reader asked for it, so the columns count too. */
    private String version(LoggedTable table, Source source) {
        List<Attribute> read = table.read(source);
        return Helpers.digest(String.join(
                " ",
                table.installed().orElseThrow().oid(),
                table.version(),
                read.stream().map(Attribute::logColumn).collect(joining(",")),
                looks.textVersion(read).orElseThrow()));
    }

    private static boolean isAskedFor(Source source) {
        return source.tracker() instanceof Tracker.ChangeLog;
    }

    @Override
    public boolean moved(List<Source> sources) {
        return looks.moved(sources.stream().map(Source::name).toList());
    }

    @Override
    public Map<TableName, String> positions(List<Source> sources) {
        Map<TableName, String> positions = new LinkedHashMap<>();
        sources.stream()
                .map(source -> looks.of(source.name()))
                .forEach(seen -> positions.put(
                        looks.log(seen.table()).log(),
                        requireNonNull(seen.contents()).now().text()));
        return positions;
    }

    @Override
    public boolean isRegistered(Source source) {
        Contents contents = looks.of(source.name()).contents();
        return contents != null && contents.reader() != null;
    }

    @Override
    public Name role(Source source) {
        return looks.of(source.name()).table().rights().role();
    }

    @Override
    public Name name(Source source) {
        return looks.of(source.name()).table().function().name();
    }

    @Override
    public void beginAside(@Nullable Name role) {
        soon("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
        if (role != null) {
            transaction.actAs(role);
        }
        transaction.pin(Map.of(Transaction.SEARCH_PATH, "pg_catalog, pg_temp"));
    }

    @Override
    public void install(Source source) {
        locking = source.name().toString();
        PostgresLogLooks.Seen seen = looks.again(source.name());
        boolean changes = !serves(seen, source);
        if (changes) {
            session.execute("LOCK " + dialect.quote(source.name()) + " IN SHARE ROW EXCLUSIVE MODE");
            seen = looks.again(source.name());
        }
        LoggedTable table = serves(seen, source)
                ? seen.table()
                : installer.install(seen.table(), seen.isIntact(), seen.table().loggedWith(source));
        if (changes || !isRegistered(source)) {
            session.execute(looks.log(table).register());
        }
        looks.forget(source.name());
    }

    @Override
    public void advance(Source source) {
        PostgresLogLooks.Seen seen = looks.of(source.name());
        if (seen.contents() != null && serves(seen, source)) {
            PostgresLogTable log = looks.log(seen.table());
            soon(log.advance(version(seen.table(), source), seen.contents().now()));
            soon(log.prune());
        }
    }

    @Override
    public void alter(Runnable calls, boolean required) {
        PostgresShortLocks.Outcome outcome = new PostgresShortLocks(session).run(calls, required);
        // A log that cannot be installed in this transaction is installed by the next refresh.
        if (required && outcome == PostgresShortLocks.Outcome.LOCKED) {
            throw Problem.LOG_LOCKED.with(locking);
        }
    }

    @Override
    public void removeAllBut(List<Source> kept) {
        Map<String, Boolean> wanted = new TreeMap<>();
        kept.forEach(source -> wanted.put(name(source).text(), isAskedFor(source)));
        Map<String, Boolean> listed = remover.listed();
        Set<String> unwanted = new TreeSet<>(listed.keySet());
        unwanted.removeAll(wanted.keySet());
        for (PostgresLogRemover.Log log : remover.leave(unwanted, false)) {
            if (listed.getOrDefault(log.name(), false) && (transaction.isOwn() || kept.isEmpty())) {
                locking = String.valueOf(log.source());
                remover.drop(log);
                remover.dropEmptySchemas();
            } else {
                retired.add(log.name());
            }
        }
        if (!listed.equals(wanted)) {
            remover.list(wanted);
        }
        kept.forEach(source -> installer.close(looks.of(source.name()).table()));
        if (kept.isEmpty()) {
            looks.forgetAll();
        }
    }

    @Override
    public Set<String> retired() {
        return retired;
    }

    @Override
    public void withdraw(Set<String> logs) {
        remover.leave(logs, true);
    }

    @Override
    public void dropRetired(Set<String> logs) {
        remover.retired(logs).forEach(log -> alter(() -> remover.drop(log), false));
        remover.dropEmptySchemas();
    }

    private void soon(String sql) {
        transaction.writeSoon(session, Step.of("keep the change log", sql));
    }

    @Override
    public void inherit(Source source, TableName former) {
        PostgresLogLooks.Seen seen = looks.of(source.name());
        if (seen.contents() != null) {
            session.execute(looks.log(seen.table()).inherit(former));
            looks.forget(source.name());
        }
    }
}

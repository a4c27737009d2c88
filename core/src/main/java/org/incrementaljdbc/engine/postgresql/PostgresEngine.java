package org.incrementaljdbc.engine.postgresql;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.postgresql.PostgresDialect;
import org.incrementaljdbc.engine.CachingCatalog;
import org.incrementaljdbc.engine.ChangeLogs;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.engine.IdleTables;
import org.incrementaljdbc.engine.Inventory;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;

/** PostgreSQL 15 and later. */
public final class PostgresEngine implements Engine {

    private static final int OLDEST_VERSION = 15;

    /** The search path is stored as the schemas that it came to, since "$user" means another one to each role. */
    private static final String SETTINGS = """
            SELECT name, setting FROM (VALUES ('TimeZone'), ('DateStyle'), ('IntervalStyle'), ('bytea_output'), ('default_text_search_config'),
                ('lc_monetary'), ('lc_numeric'), ('lc_time'), ('timezone_abbreviations'), ('array_nulls'), ('transform_null_equals'),
                ('xmlbinary'), ('xmloption')) AS s (name), pg_catalog.current_setting(name) AS setting
            UNION ALL
            SELECT 'search_path', pg_catalog.concat_ws(', ', pg_catalog.string_agg(pg_catalog.quote_ident(name), ', ' ORDER BY place), 'pg_temp')
            FROM pg_catalog.unnest(pg_catalog.current_schemas(false)) WITH ORDINALITY AS s (name, place) WHERE name NOT LIKE 'pg\\_temp%'""";

    private final Session session;
    private final Dialect dialect;
    private final PostgresCaller.Lazy caller;
    private final PostgresTables tables;
    private final PostgresLocales locales;

    public PostgresEngine(Session session) {
        this.session = session;
        session.ask(PostgresEngine::unsupportedServer).ifPresent(server -> {
            throw Problem.UNSUPPORTED_ENGINE.with(server, "PostgreSQL " + OLDEST_VERSION + " and later");
        });
        Pgjdbc.prepareSooner(session);
        caller = new PostgresCaller.Lazy(session);
        dialect = new PostgresDialect(() -> caller.get().temporaryTables());
        locales = new PostgresLocales(session, () -> caller.get().locales());
        tables = new PostgresTables(session, dialect, caller);
    }

    /** What to call a server that is too old, or only speaks PostgreSQL's protocol. It sends no SQL. */
    public static Optional<String> unsupportedServer(Connection connection) throws SQLException {
        int version = connection.getMetaData().getDatabaseMajorVersion();
        return Pgjdbc.isCockroach(connection)
                ? Optional.of("CockroachDB")
                : Optional.of("PostgreSQL " + version).filter(any -> version < OLDEST_VERSION);
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    @Override
    public Catalog catalog() {
        return new CachingCatalog(new PostgresCatalog(session, caller.get().systemIdentifier(), locales));
    }

    @Override
    public Clock clock() {
        return caller.get().clock();
    }

    @Override
    public Inventory inventory() {
        return new PostgresInventory(session);
    }

    @Override
    public PostgresTables tables() {
        return tables;
    }

    @Override
    public boolean hasOtherBackslashes() {
        return !caller.get().conformingStrings();
    }

    @Override
    public Map<String, String> settings(TableName table) {
        Map<String, String> settings = new TreeMap<>();
        session.query(SETTINGS, row -> Map.entry(row.getString(1), row.getString(2)))
                .forEach(entry -> settings.put(entry.getKey(), entry.getValue()));
        return settings;
    }

    /** A BEGIN sent as SQL leaves auto-commit on, and under another driver shows only in that now() stands still. */
    @Override
    public boolean isInCallersTransaction() {
        return !session.ask(Pgjdbc::isOutsideTransaction)
                && (!session.ask(Connection::getAutoCommit)
                        || session.strings("SELECT pg_catalog.now()::text")
                                .contains(caller.get().now()));
    }

    @Override
    public Transaction begin(TableName table) {
        return new PostgresTransaction(session, dialect, table, !isInCallersTransaction(), caller.get(), locales);
    }

    @Override
    public ChangeLogs changeLogs(Helpers helpers, Transaction transaction) {
        return new PostgresChangeLogs(session, dialect, helpers, transaction);
    }

    @Override
    public Optional<IdleTables> idleTables() {
        return Optional.<IdleTables>of(new PostgresIdleTables(session, this))
                .filter(any -> session.ask(Pgjdbc::takesSeveralStatements));
    }

    @Override
    public Optional<String> sharedDatabase() {
        return session.first(
                "SELECT EXTRACT(epoch FROM pg_catalog.pg_postmaster_start_time()) || ' ' || pg_catalog.current_database()",
                row -> row.getString(1));
    }

    @Override
    public Failure classify(DatabaseFailure failure) {
        String state = failure.sqlState();
        boolean createdMeanwhile = failure.sql().matches("(?s)CREATE (TABLE|SCHEMA).*")
                && Set.of("23505", "42P06", "42P07", "42710", "3F000").contains(state);
        boolean droppedMeanwhile = failure.sql().startsWith("LOCK TABLE") && state.equals("42P01");
        if (createdMeanwhile || droppedMeanwhile || state.equals("40001") || state.equals("40P01")) {
            return Failure.RACE;
        }
        if (state.equals("23505")) {
            return Failure.COLLISION;
        }
        // 42P22: a short cut compared columns of two collations, which the user's own query keeps apart.
        return state.equals("54000")
                ? Failure.INDEX_OVERFLOW
                : state.matches("2[12]...|0A000|42P22") ? Failure.BAD_DATA : Failure.FINAL;
    }

    @Override
    public OptionalInt offsetOf(DatabaseFailure failure) {
        OptionalInt position = failure.position();
        String sql = failure.sql();
        return position.isPresent()
                ? OptionalInt.of(sql.offsetByCodePoints(
                        0, Math.min(position.getAsInt() - 1, sql.codePointCount(0, sql.length()))))
                : OptionalInt.empty();
    }

    @Override
    public boolean canEncloseStatements() {
        return session.ask(Pgjdbc::isOutsideTransaction);
    }
}

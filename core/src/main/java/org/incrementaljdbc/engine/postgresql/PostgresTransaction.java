package org.incrementaljdbc.engine.postgresql;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.dialect.Access;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.dialect.postgresql.PostgresDialect;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.engine.Transaction.Others;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.session.TableBusy;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** A REPEATABLE READ transaction of our own, or a savepoint in the caller's. */
final class PostgresTransaction implements Transaction {
    /** With {@code autosave}, pgjdbc wraps a text in a savepoint of its own unless it starts SAVEPOINT, RELEASE or ROLLBACK TO SAVEPOINT. */
    private static final String SAVEPOINT = "_incremental_statement";

    /** Refreshes probe indexes for a few rows: compiling such queries, or reading whole tables for them, only costs time. A plan turns index scans of either kind off for a while, or makes workers dearer. The others keep floats, names and strings as they were written. */
    private static final Map<String, String> OURS = new TreeMap<>(Map.of(
            "jit",
            "off",
            "default_statistics_target",
            PostgresDialect.SAMPLE_OF_WORK_TABLES,
            "enable_indexonlyscan",
            "on",
            "enable_indexscan",
            "on",
            "random_page_cost",
            PostgresDialect.COST_OF_A_PROBE,
            "parallel_setup_cost",
            "1000",
            "extra_float_digits",
            "3",
            "quote_all_identifiers",
            "off",
            "standard_conforming_strings",
            "on"));

    /** Any role sees these locks. A transaction that has not written yet is in no snapshot, though its now() is fixed. */
    private static final String OTHERS = """
            SELECT pg_catalog.pg_snapshot_xmin(snapshot)::text,
              (SELECT pg_catalog.string_agg(DISTINCT CASE WHEN l.pid IS NULL THEN ? ELSE l.virtualtransaction END, ' ')
               FROM pg_catalog.pg_locks l
               WHERE l.locktype IN ('virtualxid', 'transactionid') AND l.granted AND l.pid IS DISTINCT FROM pg_catalog.pg_backend_pid()
                 AND NOT EXISTS (SELECT FROM pg_catalog.pg_stat_activity a WHERE a.pid = l.pid
                   AND (a.datname IS DISTINCT FROM pg_catalog.current_database() OR a.usesysid IS NULL))),
              pg_catalog.pg_snapshot_xmin(snapshot) = pg_catalog.pg_snapshot_xmax(snapshot)
                AND pg_catalog.age(pg_catalog.pg_snapshot_xmax(snapshot)::xid) = 0 AND pg_catalog.pg_current_xact_id_if_assigned() IS NULL
            FROM pg_catalog.pg_current_snapshot() AS snapshot""";

    /** A table that was truncated, rewritten or made after our snapshot reads as empty in it. We hold a lock on all that we read. The cast fails, so that a COMMIT in the same round trip does not run. */
    private static final String REPLACED_SINCE_SNAPSHOT = """
            SELECT pg_catalog.concat('<replaced ', l.relation::regclass, ' since>')::integer FROM pg_catalog.pg_locks l
            WHERE l.pid = pg_catalog.pg_backend_pid() AND l.locktype = 'relation' AND l.relation >= ?::oid
              AND pg_catalog.pg_relation_filenode(l.relation) <> coalesce((SELECT relfilenode FROM pg_catalog.pg_class WHERE oid = l.relation), 0)
              AND (pg_catalog.pg_identify_object('pg_catalog.pg_class'::regclass, l.relation, 0)).type <> 'index'""";

    private static final Pattern REPLACED = Pattern.compile("(?s)<replaced (.*) since>");

    /** Too long a value, an expression that is not immutable or fails on a row, or a type or partitioning that allows no such index. */
    private static final String NO_SUCH_INDEX = "54000|54011|42P17|22...|42704|42883|42P22|0A000";

    /** We hold a table's lock, or a source's snapshot, while another connection works. */
    private static final String IDLE_TIMEOUT = "idle_in_transaction_session_timeout";

    private final Session session;
    private final String token;
    private final PostgresLocales locales;
    private final PostgresWorkTables workTables = new PostgresWorkTables();
    private final Dialect dialect;
    private final boolean own;
    private final PostgresCaller caller;
    private final boolean oneSnapshot;
    private final boolean defers;
    private boolean reusesPlans;

    /** SET LOCAL outlives a released savepoint, so the caller's values are put back by hand. */
    private final Map<String, String> callers = new LinkedHashMap<>();

    PostgresTransaction(
            Session session,
            Dialect dialect,
            TableName table,
            boolean own,
            PostgresCaller caller,
            PostgresLocales locales) {
        token = PostgresEditWatch.token(new Helpers(table, dialect.rules()));
        this.locales = locales;
        this.caller = caller;
        this.session = session;
        this.dialect = dialect;
        this.own = own;
        defers = session.ask(Pgjdbc::takesSeveralStatements);
        oneSnapshot =
                own || !session.strings("SHOW transaction_isolation").get(0).startsWith("read");
        if (own) {
            session.defer("BEGIN ISOLATION LEVEL REPEATABLE READ");
            defer(session, "SET LOCAL " + IDLE_TIMEOUT + " = 0");
            // Apart from the other settings, whose statement is then the same for many tables and is planned once.
            defer(
                    session,
                    "SET LOCAL " + PostgresEditWatch.SETTING + " = "
                            + dialect.rules().literal(token));
        } else {
            session.unstoppable().execute("SAVEPOINT " + SAVEPOINT);
        }
    }

    private void defer(Session session, String sql) {
        session.defer(sql);
        if (!defers) {
            session.flush();
        }
    }

    @Override
    public boolean isOwn() {
        return own;
    }

    @Override
    public boolean hasOneSnapshot() {
        return oneSnapshot;
    }

    @Override
    public boolean canRetry() {
        return true;
    }

    /** Neither SET nor LOCK takes the snapshot, so a refresh that waited sees what the one before it wrote. */
    @Override
    public void actAs(Name role) {
        remember(Set.of("role"));
        defer(session, "SET LOCAL ROLE " + dialect.quote(role));
    }

    /** The server would otherwise plan each for its values five times first, which takes longer than running it. */
    @Override
    public void reusePlans() {
        if (own) {
            reusesPlans = true;
            defer(session, "SET LOCAL plan_cache_mode = force_generic_plan");
        }
    }

    /** The user's functions and triggers keep the usual choice. */
    private void planAsUsual() {
        if (reusesPlans) {
            reusesPlans = false;
            defer(session, "SET LOCAL plan_cache_mode = DEFAULT");
        }
    }

    @Override
    public String guard(String query) {
        planAsUsual();
        return query;
    }

    @Override
    public void limitWaits() {
        session.execute("SET LOCAL lock_timeout = '1s'");
    }

    @Override
    public boolean batches() {
        return defers;
    }

    @Override
    public void limitStatements(Duration time) {
        Duration callers = caller.statementTimeout();
        boolean isShorter = !time.isZero() && (callers.isZero() || time.compareTo(callers) < 0);
        defer(session, "SET LOCAL statement_timeout = " + (isShorter ? time : callers).toMillis());
    }

    @Override
    public Optional<Duration> timeOf(String query, Duration limit) {
        dialect.prefer(Access.MANY_ROWS, true).forEach(step -> writeSoon(session, step));
        limitStatements(limit);
        Duration before = session.time();
        boolean ended =
                new PostgresSavepoint(session).attempt("EXPLAIN (ANALYZE, TIMING OFF) " + query, "57014|2[12]...");
        limitStatements(Duration.ZERO);
        return Optional.of(session.time().minus(before)).filter(any -> ended);
    }

    @Override
    public void actAsCaller() {
        set(Map.of("role", caller.role()));
    }

    /** This mode conflicts with itself, but lets an edit of the table leave its note. */
    @Override
    public void lock(TableName state) {
        try {
            session.execute("LOCK TABLE " + dialect.quote(state) + " IN SHARE UPDATE EXCLUSIVE MODE"
                    + (session.queues() ? "" : " NOWAIT"));
        } catch (DatabaseFailure e) {
            throw !session.queues() && e.sqlState().equals("55P03") ? new TableBusy() : asRace(e);
        }
        if (!own && oneSnapshot) {
            try {
                session.execute("SELECT FROM ONLY " + dialect.quote(state) + " FOR UPDATE");
            } catch (DatabaseFailure e) {
                throw e.sqlState().equals("40001") ? Problem.OLD_SNAPSHOT.with("the table's last refresh") : e;
            }
        }
    }

    /** A check that guards later statements of its round trip fails by dividing by zero. */
    static DatabaseFailure asRace(DatabaseFailure failure) {
        return failure.sqlState().equals("22012")
                ? new DatabaseFailure(new SQLException("another session has just replaced or dropped it", "40001"), "")
                : failure;
    }

    @Override
    public void readAhead(Runnable asker) {
        if (own && defers) {
            session.readAhead(asker);
        }
    }

    @Override
    public void beforeCommit(Runnable writes) {
        if (defers) {
            session.deferring(writes);
        } else {
            writes.run();
        }
    }

    @Override
    public Others horizon() {
        return session.first(
                        "SELECT pg_catalog.pg_snapshot_xmin(pg_catalog.pg_current_snapshot())::text",
                        row -> new Others(row.getString(1), Set.of(), true))
                .orElseThrow();
    }

    @Override
    public void pin(Map<String, String> settings) {
        Map<String, String> all = new TreeMap<>(settings);
        all.putAll(OURS);
        all.put(IDLE_TIMEOUT, "0");
        if (!own) {
            // Not the caller's value: that may say that an edit is noted, and this run takes the note.
            callers.put(PostgresEditWatch.SETTING, "");
        }
        remember(all.keySet());
        if (!own) {
            all.put(PostgresEditWatch.SETTING, token);
        }
        locales.replaceMissing(all);
        set(all);
        if (!caller
                .conformingStrings()) { // The real driver must know of the change before it reads the next statement.
            session.flush();
        }
    }

    private void remember(Set<String> names) {
        String[] unknown =
                names.stream().filter(name -> !callers.containsKey(name)).toArray(String[]::new);
        if (!own && unknown.length > 0) {
            String values = String.join(", ", Collections.nCopies(unknown.length, "(?)"));
            session.query(
                            "SELECT name, pg_catalog.current_setting(name) FROM (VALUES " + values + ") AS s (name)",
                            row -> Map.entry(row.getString(1), row.getString(2)),
                            unknown)
                    .forEach(entry -> callers.put(entry.getKey(), entry.getValue()));
        }
    }

    /** A setting that is right is left alone, since setting one can mean reading a file. */
    private void set(Map<String, String> settings) {
        if (!settings.isEmpty()) {
            defer(
                    session,
                    settings.entrySet().stream()
                            .map(setting ->
                                    "CASE WHEN pg_catalog.current_setting(%1$s, true) IS DISTINCT FROM %2$s THEN pg_catalog.set_config(%1$s, %2$s, true) END"
                                            .formatted(
                                                    dialect.rules().literal(setting.getKey()),
                                                    dialect.rules().literal(setting.getValue())))
                            .collect(joining(", ", "SELECT ", "")));
        }
    }

    @Override
    public long write(Session session, Step step) {
        planAsUsual();
        return step.operation() instanceof Operation.CreateTable create && create.isWork()
                ? workTables.create(session, create)
                : session.execute(step.sql());
    }

    @Override
    public void writeSoon(Session session, Step step) {
        if (step.operation() instanceof Operation.DropWorkTables drop) {
            workTables.release(drop);
        } else {
            defer(session, step.sql());
        }
    }

    /** With a snapshot per query, every later read sees what has ended by now, so nothing can have ended unseen. */
    @Override
    public Others others() {
        return session.first(
                        OTHERS,
                        row -> {
                            String open = row.getString(2);
                            return new Others(
                                    row.getString(1),
                                    open == null ? Set.of() : Set.of(open.split(" ", -1)),
                                    !oneSnapshot || row.getBoolean(3));
                        },
                        Others.UNKNOWN)
                .orElseThrow();
    }

    @Override
    public void attempt(Step step) {
        if (step.operation() instanceof Operation.AddPrimaryKey key) {
            new PostgresPrimaryKeys(session).attempt(key, NO_SUCH_INDEX);
        } else {
            new PostgresSavepoint(session).attempt(step.sql(), NO_SUCH_INDEX);
        }
    }

    /** A DROP would also make pgjdbc forget every statement that it has prepared. */
    @Override
    public boolean dropsWorkTables() {
        return own && caller.temporaryTables();
    }

    @Override
    public void commit() {
        if (!dropsWorkTables()) {
            workTables.dropping().ifPresent(sql -> defer(session, sql));
        }
        try {
            if (oneSnapshot) {
                beforeCommit(() -> session.execute(REPLACED_SINCE_SNAPSHOT, PostgresCatalog.FIRST_USER_OID));
            }
            if (own) {
                session.execute("COMMIT");
                return;
            }
            set(callers);
            session.flush();
        } catch (DatabaseFailure e) {
            Matcher replaced = REPLACED.matcher(String.valueOf(e.getMessage()));
            if (!e.sqlState().equals("22P02") || !replaced.find()) {
                throw e;
            }
            Refusal refusal = Problem.OLD_SNAPSHOT.with("the present contents of " + replaced.group(1));
            throw own ? new DatabaseFailure(new SQLException(refusal.getMessage(), "40001", e), "") : refusal;
        }
        session.unstoppable().execute("RELEASE " + SAVEPOINT);
    }

    @Override
    public void rollback(boolean wrote) {
        session.forgetDeferred();
        session.unstoppable().execute(own ? "ROLLBACK" : "ROLLBACK TO SAVEPOINT " + SAVEPOINT);
        if (!own) {
            session.unstoppable().execute("RELEASE " + SAVEPOINT);
        }
    }
}

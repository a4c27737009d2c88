package org.incrementaljdbc.engine.mysql;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.dialect.mysql.MySqlDialect;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** A READ COMMITTED transaction of our own, the only level at which INSERT … SELECT locks no source row, or a savepoint in the caller's. */
final class MySqlTransaction implements Transaction {
    /** Whatever {@code completion_type} says. */
    static final String COMMIT = "COMMIT AND NO CHAIN NO RELEASE";

    private static final String ROLLBACK = "ROLLBACK AND NO CHAIN NO RELEASE";
    private static final String SAVEPOINT = "SAVEPOINT _incremental_statement";

    private final Session session;
    private final MySqlDialect dialect;
    private final Caller caller;
    private final Helpers helpers;
    private final boolean own;
    private final Variables variables;
    private final WorkTables workTables;
    private final Ddl ddl;
    private final Indexes indexes;
    private final Accounts accounts;
    private Name owner;
    private Map<String, String> pinned = Map.of();
    private boolean locked;
    private boolean mustBeOwn;

    MySqlTransaction(Session session, MySqlDialect dialect, Caller caller, Helpers helpers, boolean own) {
        this.session = session;
        this.dialect = dialect;
        this.caller = caller;
        this.helpers = helpers;
        this.own = own;
        accounts = new Accounts(session, caller);
        owner = accounts.login();
        variables = new Variables(session, caller);
        workTables = new WorkTables(session, variables, !caller.isMariaDb());
        ddl = new Ddl(session, helpers, variables, this::requireOwn);
        indexes = new Indexes(session, ddl, own);
        if (own) {
            variables.isolate(Variables.READ_COMMITTED);
        } else if (caller.isolation().equals("READ UNCOMMITTED")) {
            throw Problem.UNSUPPORTED_SETTING.with(
                    "READ UNCOMMITTED", "rows that are later rolled back would stay in the table");
        }
        variables.set(Map.of("sql_select_limit", Variables.NO_LIMIT));
        session.unstoppable().execute(own ? "START TRANSACTION" : SAVEPOINT);
    }

    @Override
    public boolean allowsDdl() {
        return own || !caller.hasBegun();
    }

    /** With auto-commit off but nothing done yet, there is nothing to commit: the statement then starts again on its own, as DDL does. */
    private void requireOwn() {
        if (!own) {
            mustBeOwn = !caller.hasBegun();
            throw mustBeOwn ? MySqlEngine.busy() : Problem.WOULD_COMMIT.with();
        }
    }

    boolean mustBeOwn() {
        return mustBeOwn;
    }

    Ddl ddl() {
        return ddl;
    }

    Indexes indexes() {
        return indexes;
    }

    Variables variables() {
        return variables;
    }

    Name owner() {
        return owner;
    }

    Helpers helpers() {
        return helpers;
    }

    @Override
    public boolean isOwn() {
        return own;
    }

    @Override
    public boolean hasOneSnapshot() {
        return false;
    }

    /** A deadlock rolls back the whole of the caller's transaction. */
    @Override
    public boolean canRetry() {
        return own || mustBeOwn;
    }

    @Override
    public void actAs(Name role) {
        owner = role; // No statement takes on another account's rights, so this only says whose the next seal is.
    }

    @Override
    public void limitWaits() {
        variables.set(new TreeMap<>(Map.of("innodb_lock_wait_timeout", "1", "lock_wait_timeout", "1")));
    }

    @Override
    public void actAsCaller() {
        owner = accounts.login();
    }

    @Override
    public void requireVouched(String definition, Map<String, String> settings) {
        new Seal(session, accounts, helpers).require(definition, settings);
    }

    @Override
    public boolean isForged(String definition, Map<String, String> settings) {
        return !new Seal(session, accounts, helpers).covers(definition, settings);
    }

    @Override
    public void vouchFor(String definition) {
        new Seal(session, accounts, helpers).put(owner, definition, pinned, ddl, own);
    }

    /** Whether each statement sees all that was committed before it. */
    boolean readsLatest() {
        return variables.isReadCommitted();
    }

    @Override
    public void lock(TableName state) {
        StateLock lock = new StateLock(session, variables, state);
        List<String> latest = lock.take(caller.isMariaDb() && !readsLatest());
        if (Ddl.isUnderWay(session, helpers)) {
            throw MySqlEngine.busy();
        } else if (!own && !latest.equals(lock.factsInSnapshot())) {
            throw Problem.OLD_SNAPSHOT.with("the table's last refresh");
        }
        locked = true;
        ddl.noteStateLocked();
    }

    @Override
    public void guardEarlyCommits(Runnable distrust, Runnable trust) {
        ddl.guard(distrust, trust);
    }

    /** Strict mode keeps a write from cutting a value. Division by zero gives NULL, as it does in a plain SELECT. */
    @Override
    public void pin(Map<String, String> settings) {
        pinned = settings;
        Map<String, String> all = new TreeMap<>(settings);
        String mode = Variables.without(
                all.getOrDefault(Caller.SQL_MODE, ""),
                "ERROR_FOR_DIVISION_BY_ZERO",
                "TRADITIONAL",
                "STRICT_ALL_TABLES");
        all.putAll(Map.of(
                // With this on, MariaDB 10.11 loses rows of a grouped subquery that has an IN of its own.
                "optimizer_switch",
                caller.variable("optimizer_switch").replace("split_materialized=on", "split_materialized=off"),
                Caller.SQL_MODE,
                (mode.isEmpty() ? "" : mode + ",") + "STRICT_ALL_TABLES",
                "sql_auto_is_null",
                "0",
                "sql_safe_updates",
                "0"));
        variables.set(all);
        variables.loosenGroups();
        String database = all.getOrDefault(SEARCH_PATH, "");
        variables.use(database.isEmpty() ? Schema.of(helpers.table()) : database);
    }

    @Override
    public Others others() {
        return Others.NONE;
    }

    @Override
    public String guard(String query) {
        return workTables.namingEachOnce(query);
    }

    @Override
    public long write(Session session, Step step) {
        return new Writes(
                        session,
                        variables,
                        ddl,
                        indexes,
                        workTables,
                        new ColumnReader(session, dialect, variables, helpers))
                .run(step.operation());
    }

    @Override
    public void attempt(Step step) {
        ServerError.DECLINED_INDEX.stops(() -> write(session, step));
    }

    @Override
    public void commit() {
        indexes.settle();
        if (locked && !ddl.hasDroppedState()) {
            new StateLock(session, variables, helpers.state()).noteRun();
        }
        workTables.dropAll();
        session.unstoppable().execute(own ? COMMIT : "RELEASE " + SAVEPOINT);
        ddl.keep();
        end();
    }

    @Override
    public void rollback(boolean wrote) {
        try {
            session.unstoppable().execute(canRetry() ? ROLLBACK : "ROLLBACK TO " + SAVEPOINT);
            ddl.undo();
        } finally {
            workTables.dropAll();
            end();
        }
    }

    private void end() {
        ddl.release();
        variables.restore();
    }
}

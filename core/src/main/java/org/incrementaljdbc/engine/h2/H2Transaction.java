package org.incrementaljdbc.engine.h2;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.engine.Transaction.Others;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** A transaction of our own, or a savepoint in the caller's. */
final class H2Transaction implements Transaction {
    private static final String SAVEPOINT = "SAVEPOINT _incremental_statement";
    private static final String LOCK = " FOR UPDATE NOWAIT";
    private static final String WORK_TABLES =
            "SELECT TABLE_NAME FROM INFORMATION_SCHEMA.TABLES WHERE TABLE_TYPE = 'LOCAL TEMPORARY' AND REGEXP_LIKE(TABLE_NAME, '^_incremental_', 'i')";
    private static final String TIME_ZONE = "TIME ZONE";

    private final H2Inventory schema;
    private final Session session;
    private final LexicalRules rules;
    private final boolean own;
    private final boolean callerHasWritten;
    private final H2Ddl ddl;
    private final List<TableName> workTables = new ArrayList<>();
    private @Nullable Map<String, String> callers;
    private boolean mustBeOwn;

    H2Transaction(H2Inventory schema, Helpers helpers, boolean own) {
        this.schema = schema;
        this.own = own;
        session = schema.session();
        rules = schema.rules();
        ddl = new H2Ddl(schema, helpers, this::requireOwn);
        if (session.ask(Connection::getTransactionIsolation) == Connection.TRANSACTION_READ_UNCOMMITTED) {
            throw Problem.UNSUPPORTED_SETTING.with(
                    "READ UNCOMMITTED", "rows that are later rolled back would stay in the table");
        }
        callerHasWritten = !own
                && session.strings(
                                "SELECT 1 FROM INFORMATION_SCHEMA.SESSIONS WHERE SESSION_ID = SESSION_ID() AND CONTAINS_UNCOMMITTED")
                        .contains("1");
        session.unstoppable().execute(!own ? SAVEPOINT : session.ask(Connection::getAutoCommit) ? "BEGIN" : "COMMIT");
    }

    static Map<String, String> settings(H2Inventory schema) {
        String sql =
                "SELECT CURRENT_SCHEMA, SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME = 'TIME ZONE'";
        return schema.session()
                .first(sql, row -> Map.of(SEARCH_PATH, row.getString(1), TIME_ZONE, row.getString(2)))
                .orElseThrow();
    }

    static boolean isLock(String sql) {
        return sql.endsWith(LOCK);
    }

    /** A caller that has written nothing loses nothing to a commit, so the statement then starts over on its own. */
    private void requireOwn() {
        if (!own) {
            mustBeOwn = !callerHasWritten;
            throw mustBeOwn ? H2Ddl.busy() : Problem.WOULD_COMMIT.with();
        }
    }

    boolean mustBeOwn() {
        return mustBeOwn;
    }

    H2Ddl ddl() {
        return ddl;
    }

    @Override
    public boolean isOwn() {
        return own;
    }

    @Override
    public boolean allowsDdl() {
        return own;
    }

    @Override
    public boolean hasOneSnapshot() {
        return false;
    }

    @Override
    public boolean canRetry() {
        return own || mustBeOwn;
    }

    @Override
    public void actAs(Name role) {}

    @Override
    public void lock(TableName state) {
        while (!tryToLock(state)) {
            session.queue(H2Ddl.PAUSE);
        }
        if (H2Ddl.isUnderWay(session, ddl.helpers)) {
            throw H2Ddl.busy();
        }
        ddl.noteStateLocked();
    }

    private boolean tryToLock(TableName state) {
        try {
            session.strings("SELECT 1 FROM " + rules.quote(state) + LOCK);
            return true;
        } catch (DatabaseFailure e) {
            if (e.sqlState().equals(H2Ddl.LOCK_TIMEOUT)) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public void pin(Map<String, String> settings) {
        callers = callers == null ? settings(schema) : callers;
        set(session, settings);
    }

    private void set(Session on, Map<String, String> settings) {
        on.execute("SET SCHEMA " + rules.quote(rules.fromCatalog(requireNonNull(settings.get(SEARCH_PATH)))));
        on.execute("SET TIME ZONE " + rules.literal(requireNonNull(settings.get(TIME_ZONE))));
    }

    @Override
    public Others others() {
        return Others.NONE;
    }

    @Override
    public void guardEarlyCommits(Runnable distrust, Runnable trust) {
        ddl.journal.guard(distrust, trust);
    }

    @Override
    public void attempt(Step step) {
        write(session, step);
    }

    @Override
    public long write(Session session, Step step) {
        Operation operation = step.operation();
        if (operation instanceof Operation.CreateTable create && create.isWork()) {
            session.execute(declaration(create));
            workTables.add(create.table());
            return session.execute("INSERT INTO " + rules.quote(create.table()) + "\n" + create.query());
        } else if (operation instanceof Operation.CreateTable create) {
            ddl.execute(create.sql());
            ddl.journal.noteCreated(rules.quote(create.table()));
        } else if (operation instanceof Operation.DropTable drop) {
            ddl.dropHelper(drop.table());
        } else if (operation instanceof Operation.AddIndex) {
            ddl.execute(operation.sql());
        } else {
            TableName table = operation instanceof Operation.Insert insert
                    ? insert.table()
                    : ((Operation.Change) operation).table();
            table.schema().ifPresent(isLasting -> ddl.journal.noteWriteTo(rules.quote(table)));
            return session.execute(operation.sql());
        }
        return 0;
    }

    /**
     * CREATE INDEX would commit. A unique constraint does not, and refuses nothing if one of its columns is always NULL. It keeps others
     * from the catalog until the commit, so the caller's transaction goes without.
     */
    private String declaration(Operation.CreateTable work) {
        String columns = new H2Catalog(schema)
                .describe(work.query()).stream()
                        .map(column ->
                                rules.quote(column.name()) + " " + column.type().sql())
                        .collect(joining(", "));
        String index = work.indexed().stream()
                .map(column -> rules.quote(column.name()))
                .collect(joining(
                        ", ",
                        ", _incremental_null BOOLEAN INVISIBLE, UNIQUE NULLS DISTINCT (",
                        ", _incremental_null)"));
        return work.head() + " (" + columns + (own && !work.indexed().isEmpty() ? index : "") + ") TRANSACTIONAL";
    }

    @Override
    public boolean dropsWorkTables() {
        return true;
    }

    @Override
    public void commit() {
        if (own) {
            session.unstoppable().execute("COMMIT");
        } else {
            workTables.forEach(table -> session.execute("DELETE FROM " + rules.quote(table)));
        }
        end(true);
    }

    @Override
    public void rollback(boolean wrote) {
        session.unstoppable().execute(own ? "ROLLBACK" : "ROLLBACK TO " + SAVEPOINT);
        end(false);
    }

    /** A DROP commits, and ON COMMIT DROP keeps the catalog locked afterwards. So in the caller's transaction they are only emptied. */
    private void dropWorkTables() {
        Session always = session.unstoppable();
        always.strings(WORK_TABLES)
                .forEach(name -> always.execute("DROP TABLE " + rules.quote(rules.fromCatalog(name))));
    }

    private void end(boolean committed) {
        try {
            ddl.end(committed);
            if (own) {
                dropWorkTables();
            }
        } finally {
            Optional.ofNullable(callers).ifPresent(settings -> set(session.unstoppable(), settings));
        }
    }
}

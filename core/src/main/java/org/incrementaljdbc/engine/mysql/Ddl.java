package org.incrementaljdbc.engine.mysql;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.incrementaljdbc.engine.DdlJournal;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The DDL of one run. Each statement of it commits, so each is done in a way that can be undone: a table to be dropped is
 * only renamed until the run commits. Meanwhile a named lock keeps other runs out, and the state says that it is not to be
 * trusted, which is what a crash leaves.
 */
final class Ddl {
    private static final Logger LOG = LoggerFactory.getLogger(Ddl.class);
    private static final String SET_ASIDE = "old";
    private static final String LONGEST_WAIT_SECONDS = "5";

    private final Session session;
    private final Schema schema;
    private final Helpers helpers;
    private final Variables variables;
    private final Runnable requirePermission;
    private final DdlJournal journal = new DdlJournal();
    private final List<String> setAside = new ArrayList<>();
    private final List<Runnable> postponed = new ArrayList<>();

    private boolean hasState;
    private boolean droppedState;
    private boolean started;

    Ddl(Session session, Helpers helpers, Variables variables, Runnable requirePermission) {
        this.session = session;
        this.helpers = helpers;
        this.variables = variables;
        this.requirePermission = requirePermission;
        schema = new Schema(session);
    }

    /** Whether another session is between the statements of such a run. */
    static boolean isUnderWay(Session session, Helpers helpers) {
        return session.strings("SELECT IS_USED_LOCK(?) <> CONNECTION_ID()", lockName(helpers))
                .contains("1");
    }

    private static String lockName(Helpers helpers) {
        return Helpers.PREFIX + Helpers.digest(LexicalRules.MYSQL.quote(helpers.state()));
    }

    Helpers helpers() {
        return helpers;
    }

    void noteStateLocked() {
        hasState = true;
    }

    boolean hasDroppedState() {
        return droppedState;
    }

    void guard(Runnable distrust, Runnable trust) {
        journal.guard(distrust, trust);
    }

    void noteWriteTo(String table) {
        journal.noteWriteTo(table);
    }

    /** Returns the update count. */
    long create(String table, String sql) {
        start();
        boolean isTheTable = table.equals(LexicalRules.MYSQL.quote(helpers.table()));
        if (!isTheTable) {
            execute("DROP TABLE IF EXISTS " + table); // left by a CREATE that crashed
        }
        long rows = execute(sql, isTheTable);
        journal.noteCreated(table);
        return rows;
    }

    /** With no reversal, the change must leave a table that the old state can work with. */
    void alter(String table, String change, @Nullable String reversal) {
        execute("ALTER TABLE " + table + " " + change);
        if (reversal != null && !journal.isNew(table)) {
            journal.undoBy("ALTER TABLE " + table + " " + reversal);
        }
    }

    void drop(String table) {
        start();
        if (table.equals(quoted(helpers.table().name()))) {
            execute("DROP TABLE IF EXISTS " + table); // nothing follows this
        } else if (schema.startingWith(helpers.table("")).stream()
                .anyMatch(name -> quoted(name).equals(table))) {
            String aside = nextAside();
            execute("RENAME TABLE " + table + " TO " + aside);
            droppedState |= table.equals(quoted(helpers.state().name()));
            journal.undoBy("RENAME TABLE " + aside + " TO " + table);
        }
    }

    /** In one statement, so that readers never miss the table. */
    void swapIn(String successor) {
        String table = LexicalRules.MYSQL.quote(helpers.table());
        String aside = nextAside();
        String swap = "RENAME TABLE %s TO %s, %s TO %1$s";
        execute(swap.formatted(table, aside, successor));
        journal.undoBy(swap.formatted(table, successor, aside));
    }

    /** Runs a statement that the old state can work with, before the run has written any row. */
    void precede(String sql, @Nullable String reversal) {
        start();
        commitWith(sql, false);
        if (reversal != null) {
            journal.undoBy(reversal);
        }
    }

    /** The same, or if rows have been written, after their commit. A later run must then be able to make up for a failure. */
    void accompany(String sql, @Nullable String reversal) {
        if (journal.wroteRows()) {
            follow(sql);
        } else {
            precede(sql, reversal);
        }
    }

    /** Runs a statement after the commit, when a failure can only be logged. */
    void follow(String sql) {
        start();
        postponed.add(() -> variables.makingColumns(() -> session.execute(sql)));
    }

    /** Sets the current database for the statements that accompany the run from now on. */
    void use(String database) {
        if (journal.wroteRows()) {
            postponed.add(() -> variables.use(database));
        } else {
            variables.use(database);
        }
    }

    /** Runs a statement that needs no undoing, and goes on in a new transaction. */
    long execute(String sql) {
        return execute(sql, false);
    }

    private long execute(String sql, boolean computesRows) {
        start();
        journal.beforeEarlyCommit();
        return commitWith(sql, computesRows);
    }

    private long commitWith(String sql, boolean computesRows) {
        // Readers queue behind a statement that waits for an exclusive lock, so it must not wait long.
        variables.set(Map.of("lock_wait_timeout", LONGEST_WAIT_SECONDS));
        try {
            return computesRows ? session.execute(sql) : variables.makingColumns(() -> session.execute(sql));
        } finally {
            session.unstoppable().execute("START TRANSACTION");
        }
    }

    private void start() {
        if (started) {
            return;
        }
        requirePermission.run();
        if (!session.strings("SELECT GET_LOCK(?, 0)", lockName(helpers)).contains("1")) {
            throw MySqlEngine.busy();
        }
        started = true;
        List<Name> tables = schema.startingWith(helpers.table(""));
        if (!hasState && tables.contains(helpers.state().name())) {
            throw MySqlEngine.busy(); // another session has just created it
        }
        tables.stream()
                .filter(name -> name.text().startsWith(helpers.name(SET_ASIDE).text()))
                .forEach(name -> execute("DROP TABLE " + quoted(name)));
    }

    private String nextAside() {
        setAside.add(quoted(helpers.name(SET_ASIDE + setAside.size())));
        return setAside.get(setAside.size() - 1);
    }

    private String quoted(Name helper) {
        return LexicalRules.MYSQL.quote(helpers.table().sibling(helper));
    }

    /** To be called after the last COMMIT. */
    void keep() {
        journal.keep();
        if (!setAside.isEmpty()) {
            session.unstoppable().execute("DROP TABLE IF EXISTS " + String.join(", ", setAside));
        }
        if (!postponed.isEmpty()) {
            runPostponed();
        }
    }

    private void runPostponed() {
        try {
            variables.set(Map.of("lock_wait_timeout", LONGEST_WAIT_SECONDS));
            postponed.forEach(Runnable::run);
        } catch (DatabaseFailure e) {
            LOG.warn(
                    "a change log or the seal of {} is left to a later run",
                    helpers.table().toString().replaceAll("\\R", " "),
                    e.exception());
        }
    }

    /** To be called after a ROLLBACK. */
    void undo() {
        if (started) {
            journal.undo(session.unstoppable(), MySqlTransaction.COMMIT);
        }
    }

    void release() {
        if (started) {
            session.unstoppable().execute("DO RELEASE_LOCK(?)", lockName(helpers));
        }
    }
}

package org.incrementaljdbc.engine.h2;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.incrementaljdbc.engine.DdlJournal;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** The DDL of one run. Each statement of it commits, and so lets go of the state's lock. A table to be dropped is first only renamed. */
final class H2Ddl {
    /** The SQLSTATE of a try that is to start over. */
    static final String BUSY = "55P03";

    static final String LOCK_TIMEOUT = "HYT00";
    static final Duration PAUSE = Duration.ofMillis(20);

    /** The runs of this process that are between such statements. Another process finds the state distrusted. */
    private static final Map<List<Object>, H2Ddl> UNDER_WAY = new ConcurrentHashMap<>();

    final DdlJournal journal = new DdlJournal();
    final Helpers helpers;
    private final H2Inventory schema;
    private final Runnable requirePermission;
    private final List<String> setAside = new ArrayList<>();
    private @Nullable List<Object> claimed;
    private boolean hasState;

    H2Ddl(H2Inventory schema, Helpers helpers, Runnable requirePermission) {
        this.schema = schema;
        this.helpers = helpers;
        this.requirePermission = requirePermission;
    }

    static DatabaseFailure busy() {
        return new DatabaseFailure(new SQLException("another session is creating, changing or dropping it", BUSY), "");
    }

    static boolean isUnderWay(Session session, Helpers helpers) {
        H2Ddl other = UNDER_WAY.isEmpty() ? null : UNDER_WAY.get(key(session, helpers));
        return other != null && !other.schema.session().ask(its -> its).equals(session.ask(ours -> ours));
    }

    private static List<Object> key(Session session, Helpers helpers) {
        return List.of(session.strings("SELECT CONCAT(DATABASE_PATH(), DATABASE())"), helpers.state());
    }

    void noteStateLocked() {
        hasState = true;
    }

    void execute(String sql) {
        if (claimed == null) {
            requirePermission.run();
            List<Object> key = key(schema.session(), helpers);
            if (UNDER_WAY.putIfAbsent(key, this) != null) {
                throw busy();
            }
            claimed = key;
            if (!hasState && schema.find(helpers.state()).isPresent()) {
                throw busy(); // another session has just created it
            }
        }
        journal.beforeEarlyCommit();
        schema.session().execute(sql);
    }

    void alter(TableName table, String change) {
        execute("ALTER TABLE " + schema.rules().quote(table) + " " + change);
    }

    void rename(TableName table, Name to) {
        LexicalRules rules = schema.rules();
        alter(table, "RENAME TO " + rules.quote(to));
        journal.undoBy("ALTER TABLE " + rules.quote(table.sibling(to)) + " RENAME TO " + rules.quote(table.name()));
    }

    void dropHelper(TableName helper) {
        if (schema.find(helper).isPresent()) {
            TableName aside = helpers.table("old" + setAside.size());
            execute("DROP TABLE IF EXISTS " + schema.rules().quote(aside)); // left by a crash
            rename(helper, aside.name());
            setAside.add(schema.rules().quote(aside));
        }
        if (helper.equals(helpers.state())) {
            journal.stopDistrusting();
        }
    }

    /** To be called after the last COMMIT or ROLLBACK. */
    void end(boolean committed) {
        if (claimed == null) {
            return;
        }
        Session session = schema.session().unstoppable();
        try {
            if (committed) {
                journal.keep();
                setAside.forEach(table -> session.execute("DROP TABLE " + table));
            } else {
                journal.undo(session, "COMMIT");
            }
        } finally {
            UNDER_WAY.remove(claimed, this);
        }
    }
}

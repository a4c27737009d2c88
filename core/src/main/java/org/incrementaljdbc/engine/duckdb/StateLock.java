package org.incrementaljdbc.engine.duckdb;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.session.Cancellation;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.DriverApi;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.session.TableBusy;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;

/** A table's lock is a write to its state: a second writer of the same column fails at once. */
record StateLock(Session session, TableName state) {
    /** An update that changes nothing may be dropped, and then locks nothing. So this one makes a change and takes it back. */
    private static final String TAKE = "UPDATE %1$s SET facts = facts || ' '; UPDATE %1$s";

    private static final String TAKE_BACK = " SET facts = facts[:-2]";

    /** For each connection, the caller's transaction that last took each lock. The engine does not say who holds one. */
    private static final PerConnection<Map<TableName, String>> TAKEN = new PerConnection<>(ConcurrentHashMap::new);

    void take() {
        session.execute(TAKE.formatted(LexicalRules.DUCKDB.quote(state)) + TAKE_BACK);
    }

    static boolean isTakenBy(String sql) {
        return sql.endsWith(TAKE_BACK);
    }

    /** That failure would abort the caller's transaction, so a session that passes over held tables tries elsewhere first. */
    void takeInCallers() {
        Map<TableName, String> taken = TAKEN.of(session);
        String transaction = session.strings("SELECT txid_current()").get(0);
        if (!session.queues() && !transaction.equals(taken.get(state)) && session.ask(this::isHeld)) {
            throw new TableBusy();
        }
        take();
        taken.put(state, transaction);
    }

    private boolean isHeld(Connection callers) throws SQLException {
        DriverApi duckdb = DriverApi.of(callers, "org.duckdb.DuckDBConnection");
        // Closing it rolls the write back.
        try (Connection other =
                (Connection) duckdb.get(duckdb.method("duplicate")).target()) {
            other.setAutoCommit(false);
            Session aside = new Session(other, new Cancellation(0));
            try {
                new StateLock(aside, state).take();
                return false;
            } catch (DatabaseFailure e) {
                return new DuckDbEngine(aside).classify(e) == Engine.Failure.BUSY;
            }
        }
    }
}

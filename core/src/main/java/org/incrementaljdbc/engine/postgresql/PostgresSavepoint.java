package org.incrementaljdbc.engine.postgresql;

import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;

/** Runs statements whose failure must not abort the transaction. */
record PostgresSavepoint(Session session) {
    /** Returns false if it failed with a SQLSTATE that matches the pattern. */
    boolean attempt(String sql, String tolerated) {
        session.flush();
        session.execute("SAVEPOINT _incremental_attempt");
        boolean done = true;
        try {
            session.execute(sql);
        } catch (DatabaseFailure e) {
            if (!e.sqlState().matches(tolerated)) {
                throw e;
            }
            session.execute("ROLLBACK TO SAVEPOINT _incremental_attempt");
            done = false;
        }
        session.execute("RELEASE _incremental_attempt");
        return done;
    }

    /** For housekeeping, which can wait: it gives way if the object is locked, gone or depended on. */
    boolean unlessInUse(String sql) {
        String timeout = session.strings("SHOW lock_timeout").get(0);
        boolean done = attempt("SET LOCAL lock_timeout = 1; " + sql, "55P03|40P01|2BP01|42P01|3F000|42501|XX000");
        session.execute("SELECT pg_catalog.set_config('lock_timeout', ?, true)", timeout);
        return done;
    }
}

package org.incrementaljdbc.engine.postgresql;

import java.time.Duration;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;

/**
 * Runs DDL that locks several of the user's tables. A writer that holds one and waits for another would deadlock with it, and
 * might be the one to fail. So it waits for less time than the server takes to look for a deadlock, lets go of all, and tries again.
 */
record PostgresShortLocks(Session session) {
    private static final String SAVEPOINT = "_incremental_locks";
    private static final Duration USUAL_PATIENCE = Duration.ofSeconds(5);
    private static final Duration PAUSE = Duration.ofMillis(50);

    private static final String TIMEOUTS = """
            SELECT pg_catalog.current_setting('lock_timeout'), 1000 * EXTRACT(epoch FROM pg_catalog.current_setting('lock_timeout')::interval),
              1000 * EXTRACT(epoch FROM pg_catalog.current_setting('deadlock_timeout')::interval)""";

    enum Outcome {
        DONE,
        LOCKED,
        /** Writes earlier in this transaction have deferred checks, and no table with those may be altered. */
        IN_USE
    }

    private record Timeouts(String setting, long lockMillis, long deadlockMillis) {}

    Outcome run(Runnable ddl, boolean patiently) {
        Timeouts timeouts = session.first(
                        TIMEOUTS, row -> new Timeouts(row.getString(1), row.getLong(2), row.getLong(3)))
                .orElseThrow();
        Duration patience = timeouts.lockMillis() == 0 ? USUAL_PATIENCE : Duration.ofMillis(timeouts.lockMillis());
        long wait = Math.max(1, Math.min(patience.toMillis(), timeouts.deadlockMillis() / (patiently ? 4 : 40)));
        long start = System.nanoTime();
        Outcome outcome = attempt(ddl, wait);
        while (outcome == Outcome.LOCKED && patiently && System.nanoTime() - start < patience.toNanos()) {
            session.pause(PAUSE);
            outcome = attempt(ddl, wait);
        }
        session.execute("SELECT pg_catalog.set_config('lock_timeout', ?, true)", timeouts.setting());
        return outcome;
    }

    private Outcome attempt(Runnable ddl, long waitMillis) {
        session.execute("SAVEPOINT " + SAVEPOINT + "; SET LOCAL lock_timeout = " + waitMillis);
        Outcome outcome = Outcome.DONE;
        try {
            ddl.run();
        } catch (DatabaseFailure e) {
            outcome = switch (e.sqlState()) {
                case "55P03" -> Outcome.LOCKED;
                case "55006" -> Outcome.IN_USE;
                default -> throw e;
            };
            session.execute("ROLLBACK TO " + SAVEPOINT);
        }
        session.defer("RELEASE " + SAVEPOINT);
        return outcome;
    }
}

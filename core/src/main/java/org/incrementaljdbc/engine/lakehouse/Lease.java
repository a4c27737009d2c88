package org.incrementaljdbc.engine.lakehouse;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import org.incrementaljdbc.dialect.lakehouse.LakehouseDialect;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The right to write a table, kept in its state row. Of two UPDATEs of that row at once, the engine commits only one.
 *
 * <p>The server starts none of a holder's writes after the lease has expired. Whoever takes it over first waits for
 * those that are running, or makes them fail. So the writes of two runs never overlap.
 */
final class Lease implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Lease.class);
    private static final String TRY_AGAIN = "40001";
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final int DEFAULT_SECONDS = 60;
    private static final int COMMIT_TRIES = 3;
    private static final int TURNS_BETWEEN_COMPACTIONS = 8;

    private final LakehouseContext lake;
    private final TableName state;
    private final LeaseRow row;
    private final long turn;
    private final Thread heartbeat = new Thread(this::beat, "incremental-jdbc-lease");
    private long expires;
    private boolean ended;

    private Lease(LakehouseContext lake, TableName state, LeaseRow row, long turn, long expires) {
        this.lake = lake.unstoppable();
        this.state = state;
        this.row = row;
        this.turn = turn;
        this.expires = expires;
    }

    /** Makes the state table with its lease taken. Only one of those who try at once can. */
    static Lease create(LakehouseContext lake, TableName state, String columns, Journal journal) {
        lake.write("""
                CREATE TABLE %s %sAS SELECT _state.*, %s AS holder, current_user AS login, CAST(1 AS bigint) AS turn,
                  %s + 1000 * %d AS expires, %5$d AS lease_seconds, %s AS journal, '' AS location
                FROM (%s) AS _state""".formatted(
                        lake.quote(state),
                        lake.format().stateProperties(),
                        lake.literal(lake.run()),
                        lake.format().now(),
                        DEFAULT_SECONDS,
                        lake.literal(journal.text()),
                        columns));
        LeaseRow row = LeaseRow.read(lake.unstoppable(), state).orElseThrow(Lease::tryAgain);
        return new Lease(lake, state, row, 1, row.expires()).kept();
    }

    /** Takes the lease, provided that the row is still as it was seen. */
    static Lease take(LakehouseContext lake, TableName state, LeaseRow seen, Journal journal) {
        long expires = seen.now() + seen.leaseMillis();
        String sql = """
                UPDATE %s SET holder = %s, login = current_user, turn = turn + 1, expires = %d, journal = %s
                WHERE turn = %d AND expires = %d""".formatted(
                        lake.quote(state),
                        lake.literal(lake.run()),
                        expires,
                        lake.literal(journal.text()),
                        seen.turn(),
                        seen.expires());
        try {
            // A cancel could leave it taken, with nobody to let go.
            if (lake.unstoppable().write(sql) == 1) {
                return new Lease(lake, state, seen, seen.turn() + 1, expires).kept();
            }
        } catch (DatabaseFailure failure) {
            if (!lake.format().isConflict(failure)) {
                throw failure;
            }
        }
        throw tryAgain();
    }

    /** Returns if the holder has stopped for good. Otherwise waits for the row to change, and starts over. */
    static void awaitExpiry(LakehouseContext lake, TableName state, LeaseRow seen, String holder) {
        // A holder whose step outlasted the lease needs a moment to renew it.
        while (seen.now() <= seen.expires()
                || lake.versions()
                        .isActive(
                                lake.session(), state, holder, seen.login(), seen.expires(), seen.leaseMillis() / 3)) {
            lake.session().queue(POLL);
            Optional<Long> expires = LeaseRow.read(lake, state).map(LeaseRow::expires);
            if (!expires.equals(Optional.of(seen.expires()))) {
                throw tryAgain();
            }
        }
    }

    /** What makes a statement start over with a fresh look. */
    static DatabaseFailure tryAgain() {
        return new DatabaseFailure(new SQLException("another session was refreshing it", TRY_AGAIN), "");
    }

    static boolean asksToTryAgain(DatabaseFailure failure) {
        return failure.sqlState().equals(TRY_AGAIN) && failure.sql().isEmpty();
    }

    /** Each UPDATE of the state leaves files behind. */
    static boolean isTurnToCompact(long turn) {
        return turn % TURNS_BETWEEN_COMPACTIONS == 0;
    }

    long turn() {
        return turn;
    }

    synchronized long expires() {
        return expires;
    }

    /** Renews the lease if it is due, and marks a statement as the holder's. */
    synchronized String guard(String sql) {
        if (untilDue() <= 0) {
            renew();
        }
        String lost = lake.literal(requireNonNull(Problem.LEASE_LOST.with().getMessage()));
        String fence = "IF(%s < %d, true, %s)"
                .formatted(lake.format().now(), expires, lake.format().failing(lost));
        return "/* run " + lake.run() + " */ " + sql.replace(LakehouseDialect.FENCE, fence);
    }

    /** Refuses if the lease has passed on, or has been released by a commit whose answer was lost. */
    synchronized void renew() {
        long next = row.now() + row.leaseMillis();
        update("expires = " + next);
        expires = next;
    }

    /** Waits for statements that go on at the server though they failed or were cancelled here. */
    void awaitOwnStatements() {
        Session session = lake.session();
        String login = session.strings("SELECT current_user").get(0);
        while (lake.versions().isActive(session, state, lake.run(), login, 0, 0)) {
            session.pause(POLL);
        }
    }

    /** Lets go, storing more columns in the same commit. */
    synchronized void release(String assignments) {
        update("holder = NULL, expires = 0" + assignments);
        close();
    }

    /** Stops renewing it. Unless it was released, it runs out. */
    @Override
    public synchronized void close() {
        ended = true;
        notifyAll();
    }

    private Lease kept() {
        if (!lake.versions().listsStatements()) {
            heartbeat.setDaemon(true);
            heartbeat.start();
        }
        return this;
    }

    private synchronized void beat() {
        try {
            while (!ended) {
                long pause = untilDue();
                if (pause > 0) {
                    wait(pause);
                } else {
                    renew();
                    wait(POLL.toMillis()); // so that a very short lease cannot starve the run
                }
            }
        } catch (InterruptedException | DatabaseFailure | Refusal e) {
            LOG.debug("the lease is left to the run's next step", e);
        }
    }

    /** The time until a third of the lease is spent. */
    private long untilDue() {
        return expires - row.now() - row.leaseMillis() * 2 / 3;
    }

    private void update(String assignments) {
        String sql = "UPDATE %s SET %s WHERE turn = %d AND holder = %s"
                .formatted(lake.quote(state), assignments, turn, lake.literal(lake.run()));
        for (int tries = 1; ; tries++) {
            try {
                if (lake.write(sql) != 1) {
                    throw Problem.LEASE_LOST.with();
                }
                return;
            } catch (DatabaseFailure failure) {
                if (!lake.format().isConflict(failure) || tries == COMMIT_TRIES) {
                    throw failure;
                }
            }
        }
    }
}

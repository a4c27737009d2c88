package org.incrementaljdbc.session;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stops one call, on request or at its deadline. */
public final class Cancellation {
    private static final Logger LOG = LoggerFactory.getLogger(Cancellation.class);
    private static final long REPEAT_MILLIS = 100;

    private final AtomicBoolean insisting = new AtomicBoolean();
    private volatile long deadline;
    private volatile boolean timed;
    private volatile boolean cancelled;
    private volatile @Nullable Statement running;
    private final List<Cancellation> forks = new CopyOnWriteArrayList<>();

    /** Starts the clock. Zero seconds means no limit. */
    public Cancellation(int timeoutSeconds) {
        this(timeoutSeconds > 0, System.nanoTime() + TimeUnit.SECONDS.toNanos(timeoutSeconds));
    }

    private Cancellation(boolean timed, long deadline) {
        this.timed = timed;
        this.deadline = deadline;
    }

    /** Makes it serve for the next call. */
    public void restart(int timeoutSeconds) {
        timed = timeoutSeconds > 0;
        deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(timeoutSeconds);
        cancelled = false;
        forks.clear();
    }

    /** One for another connection of the same call. */
    Cancellation fork() {
        Cancellation fork = new Cancellation(timed, deadline);
        forks.add(fork);
        if (cancelled) {
            fork.cancelled = true;
        }
        return fork;
    }

    /** Safe from any thread. It takes no lock, and does nothing once the call has ended. */
    public void cancel() throws SQLException {
        cancelled = true;
        for (Cancellation fork : forks) {
            fork.cancel();
        }
        Statement statement = running;
        if (statement != null) {
            insist(statement);
            try {
                statement.cancel();
            } catch (SQLException e) {
                if (!statement.isClosed()) {
                    throw e;
                }
            }
        }
    }

    /** A driver ignores the cancel of a statement that is just about to run, so it is repeated until that one has ended. */
    private void insist(Statement statement) {
        if (insisting.compareAndSet(false, true)) {
            Thread thread = new Thread(() -> repeatCancel(statement), "incremental-cancel");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private synchronized void repeatCancel(Statement statement) {
        try {
            for (wait(REPEAT_MILLIS); running != null; wait(REPEAT_MILLIS)) {
                statement.cancel();
            }
        } catch (SQLException | InterruptedException e) {
            LOG.debug("a cancel could not be repeated", e);
        }
    }

    /** Puts a statement that is about to run under this call's deadline. */
    public void watch(Statement statement) throws SQLException {
        running = statement;
        check();
        if (timed) {
            statement.setQueryTimeout((int) TimeUnit.NANOSECONDS.toSeconds(deadline - System.nanoTime()) + 1);
        }
    }

    /** Once this returns, no repeated cancel can reach the connection's next statement. */
    public synchronized void unwatch() {
        running = null;
        notifyAll();
    }

    public boolean isCancelled() {
        return cancelled;
    }

    boolean isOverdue() {
        return timed && deadline - System.nanoTime() <= 0;
    }

    public void check() throws SQLException {
        if (cancelled) {
            throw new SQLException("the statement was cancelled", "57014");
        }
        if (isOverdue()) {
            throw new SQLTimeoutException("the statement ran past its query timeout", "57014");
        }
    }
}

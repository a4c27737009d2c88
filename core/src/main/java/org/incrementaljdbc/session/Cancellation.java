package org.incrementaljdbc.session;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stops one call, on request or at its deadline. */
public final class Cancellation {
    private static final Logger LOG = LoggerFactory.getLogger(Cancellation.class);
    private static final long REPEAT_MILLIS = 100;

    private boolean repeating;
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

    /** Safe from any thread. It does not wait for the call, and does nothing once the call has ended. */
    public void cancel() throws SQLException {
        cancelled = true;
        for (Cancellation fork : forks) {
            fork.cancel();
        }
        cancelRunning();
    }

    private synchronized void cancelRunning() throws SQLException {
        Statement statement = running;
        if (statement == null) {
            return;
        }
        if (!repeating) {
            repeating = true;
            Thread thread = new Thread(this::repeatCancel, "incremental-cancel");
            thread.setDaemon(true);
            thread.start();
        }
        try {
            statement.cancel();
        } catch (SQLException e) {
            if (!statement.isClosed()) {
                throw e;
            }
        }
    }

    /** A driver ignores the cancel of a statement that is just about to run, so it is repeated until that one has ended. */
    private synchronized void repeatCancel() {
        try {
            for (wait(REPEAT_MILLIS); cancelled && running != null; wait(REPEAT_MILLIS)) {
                cancelRunning();
            }
        } catch (SQLException | InterruptedException e) {
            LOG.debug("a cancel could not be repeated", e);
        } finally {
            repeating = false;
        }
    }

    /** A use of a real statement. */
    public interface Work<T> {
        T run() throws SQLException;
    }

    /** Does the work under this call's deadline, and within reach of its cancel. */
    public <T> T watch(Statement statement, Work<T> work) throws SQLException {
        running = statement;
        try {
            check();
            if (timed) {
                statement.setQueryTimeout((int) TimeUnit.NANOSECONDS.toSeconds(deadline - System.nanoTime()) + 1);
            }
            return work.run();
        } finally {
            unwatch();
        }
    }

    /** Waits for a cancel that is on its way, which could otherwise meet a closed statement or stop the connection's next one. */
    private synchronized void unwatch() {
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

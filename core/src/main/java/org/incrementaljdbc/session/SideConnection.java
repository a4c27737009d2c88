package org.incrementaljdbc.session;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One more connection to the same database, in auto-commit. */
public final class SideConnection implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SideConnection.class);

    private final CompletableFuture<Connection> opening = new CompletableFuture<>();
    private final Function<Connection, Session> sessions;

    SideConnection(Opener opener, Function<Connection, Session> sessions) {
        this.sessions = sessions;
        Thread thread = new Thread(
                () -> {
                    try {
                        opening.complete(opener.open());
                    } catch (SQLException | RuntimeException e) {
                        opening.completeExceptionally(e);
                    }
                },
                "incremental-connect");
        thread.setDaemon(true);
        thread.start();
    }

    /** Waits only briefly for it. */
    public Session session() {
        try {
            Connection connection = opening.get(SidePool.PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
            connection.setAutoCommit(true);
            if (connection.isReadOnly()) {
                connection.setReadOnly(false);
            }
            return sessions.apply(connection);
        } catch (SQLException e) {
            throw new DatabaseFailure(e, "");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof SQLException failure ? new DatabaseFailure(failure, "") : unavailable(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unavailable(e);
        } catch (TimeoutException e) {
            throw unavailable(e);
        }
    }

    private static DatabaseFailure unavailable(Exception cause) {
        return new DatabaseFailure(new SQLException("no second connection could be had", "08004", cause), "");
    }

    /** One that is still to come is closed when it does. */
    @Override
    public void close() {
        var unused = opening.thenAccept(SideConnection::closeQuietly);
    }

    static void closeQuietly(Connection connection) {
        try {
            connection.close();
        } catch (SQLException e) {
            LOG.debug("a side connection did not close cleanly", e);
        }
    }
}

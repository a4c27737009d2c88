package org.incrementaljdbc.lag;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.session.SideConnection;
import org.incrementaljdbc.session.TableBusy;
import org.incrementaljdbc.syntax.TableName;

/**
 * How one query's tables are refreshed: on a connection and a thread of their own, so that the reader can stop waiting.
 *
 * @param deadline until when the reader waits, by {@link System#nanoTime}
 * @param hasLogin whether that connection has a login of its own
 * @param readerIsFree whether the reader's connection may stand in where no other can be had
 */
record SideRefresh(Session reader, long deadline, boolean hasLogin, boolean readerIsFree) {
    /** Spares all readers but the first a connection, to learn that the table is being refreshed. */
    private static final Set<List<Object>> UNDER_WAY = ConcurrentHashMap.newKeySet();

    /** Empty if the refresh goes on without the reader. */
    Optional<Instant> run(TableName table, Function<Session, Instant> refresh) {
        List<Object> key = reader.ask(connection -> List.of(
                Helpers.digest(connection.getMetaData().getURL()
                        + connection.getMetaData().getUserName()),
                table));
        if (!UNDER_WAY.add(key)) {
            throw new TableBusy();
        }
        CompletableFuture<Optional<Instant>> outcome = new CompletableFuture<>();
        SideConnection other = reader.side();
        Thread thread = new Thread(
                () -> {
                    try {
                        outcome.complete(onSide(other, key, refresh));
                    } catch (RuntimeException | Error e) {
                        outcome.completeExceptionally(e);
                    }
                },
                "incremental-refresh-on-read");
        thread.setDaemon(true);
        thread.start();
        try {
            return outcome.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
                    .or(() -> Optional.of(refresh.apply(reader)));
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } catch (TimeoutException e) {
            return Optional.empty();
        }
    }

    /** Empty if the reader is to do it: a pool may have no connection to spare, and a database in memory may be the reader's alone. */
    private Optional<Instant> onSide(SideConnection other, List<Object> key, Function<Session, Instant> refresh) {
        boolean reached = false;
        try (other) {
            Session side = other.session();
            reached = true;
            return Optional.of(refresh.apply(side));
        } catch (Refusal | DatabaseFailure e) {
            boolean isElsewhere = e instanceof Refusal refusal
                    && Set.of(Problem.NO_SUCH_TABLE, Problem.NO_SCHEMA).contains(refusal.problem());
            if (readerIsFree && !hasLogin && (!reached || isElsewhere)) {
                return Optional.empty();
            }
            throw e;
        } finally {
            UNDER_WAY.remove(key);
        }
    }
}

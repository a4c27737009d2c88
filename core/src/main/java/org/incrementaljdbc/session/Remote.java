package org.incrementaljdbc.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.incrementaljdbc.error.Refusal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A connection to a source database, for the length of one call. A thread of its own does all the work on it, so that
 * rows are read while others are written, and a source that has stopped answering cannot outlast a cancel or the deadline.
 */
public final class Remote implements AutoCloseable {
    static final Duration GLANCE = Duration.ofMillis(50);

    private static final Logger LOG = LoggerFactory.getLogger(Remote.class);
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    /** A pool that saw one of these would close the application's own connection, which is sound. */
    private static final Pattern BROKEN_CONNECTION = Pattern.compile("08...|57P0.|0A000|S1000|");

    private final Address address;
    private final Cancellation call;
    private final Cancellation own;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final ExecutorService worker = Executors.newSingleThreadExecutor(this::newThread);
    private volatile @Nullable Connection connection;
    private @Nullable Session session;
    private Future<?> task = CompletableFuture.completedFuture(true);
    private Runnable interrupt = () -> {};

    Remote(Address address, Cancellation call) {
        this.address = address;
        this.call = call;
        own = call.fork();
    }

    private Thread newThread(Runnable work) {
        Thread thread = new Thread(work, "incremental-import");
        thread.setDaemon(true);
        threads.add(thread);
        return thread;
    }

    /** Connects if need be, and waits for the work. Its failures name the source and hold no secret. */
    public <T> T call(Function<Session, T> work) {
        return await(submit(() -> {
            if (session == null) {
                Connection opened = address.connect();
                connection = opened;
                session = new Session(opened, own);
            }
            return work.apply(session);
        }));
    }

    /**
     * The rows that a reader hands over. It runs only a little ahead of the iterator.
     *
     * @param interrupt stops the reader, if cancelling its statement would not
     * @param progress is told how many rows have been taken
     */
    public Iterator<@Nullable String[]> stream(
            Consumer<Consumer<@Nullable String[]>> reader, Runnable interrupt, LongConsumer progress) {
        this.interrupt = interrupt;
        RowQueue queue = new RowQueue(this::check, progress);
        Future<Boolean> reading = submit(() -> {
            queue.fill(reader);
            return true;
        });
        return queue.rows(() -> await(reading));
    }

    private <T> Future<T> submit(Callable<T> work) {
        Future<T> future = worker.submit(work);
        task = future;
        return future;
    }

    private <T> T await(Future<T> future) {
        while (true) {
            check();
            try {
                return future.get(GLANCE.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException expected) {
                // It is still at work.
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } catch (ExecutionException e) {
                check();
                throw named(requireNonNull(e.getCause()));
            }
        }
    }

    private void check() {
        try {
            call.check();
            if (Thread.currentThread().isInterrupted()) {
                throw new SQLException("the thread was interrupted", "57014");
            }
        } catch (SQLException e) {
            throw new DatabaseFailure(e, "");
        }
    }

    /** The driver's exception is not kept as the cause, since its own causes may quote the URL. */
    private RuntimeException named(Throwable failure) {
        String source = "source " + address.name();
        if (failure instanceof Error error) {
            throw error;
        } else if (failure instanceof Refusal refusal) {
            return refusal.during(source);
        }
        Throwable cause = failure instanceof DatabaseFailure wrapped ? wrapped.exception() : failure;
        if (!(cause instanceof SQLException theirs)) {
            return (RuntimeException) failure;
        }
        String state = requireNonNullElse(theirs.getSQLState(), "");
        String message = source + ": " + address.censor(requireNonNullElse(theirs.getMessage(), state));
        return new DatabaseFailure(
                new SQLException(
                        message, BROKEN_CONNECTION.matcher(state).matches() ? "55000" : state, theirs.getErrorCode()),
                "");
    }

    /** Stops any work. Closing the connection ends its transaction. */
    @Override
    public void close() {
        if (worker.isShutdown()) {
            return;
        }
        Connection busy = task.cancel(true) ? connection : null;
        if (busy != null) {
            // Any of these may wait for ever on a source that does not answer.
            Thread asking = newThread(() -> {
                quietly(own::cancel);
                quietly(interrupt::run);
            });
            asking.start();
            join(List.of(asking));
            newThread(() -> quietly(() -> busy.abort(Runnable::run))).start();
        }
        worker.execute(() -> quietly(connection));
        worker.shutdown();
        join(threads);
    }

    private static void join(List<Thread> threads) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            for (Thread thread : threads) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void quietly(@Nullable AutoCloseable ending) {
        try {
            if (ending != null) {
                ending.close();
            }
        } catch (Exception e) {
            LOG.debug("source {} did not close cleanly: {}", address.name(), address.censor(e.toString()));
        }
    }
}
